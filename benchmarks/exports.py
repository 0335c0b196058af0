"""Time each export on a lake multiplied to full size: python -m benchmarks.exports LAKE"""

import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

from impactlake.commands.export import FORMATS
from tasks.export.filters import KEYS
from tasks.export.query import current_release
from tasks.lake import Lake

LEAST_ROWS = {"events": 4_000, "documents": 8_000, "sentences": 400_000, "figures": 150_000}
# Made unique in each copy, so that they neither join nor compress as one.
UNIQUE = {*KEYS, "text", "quote"} - {"go_event_id"}


def multiply(small: Lake, large: Lake) -> None:
    """Whole operations are copied until every table has its least rows."""
    large.current.mkdir()
    with duckdb.connect(large.published_database) as database:
        tables = {path.stem: database.read_parquet(str(path)) for path in current_release(small).glob("parquet/*")}
        copies = max(math.ceil(least / len(tables[name])) for name, least in LEAST_ROWS.items())
        for name, table in tables.items():
            cells = (
                f'"{column}" || range as "{column}"' if column in UNIQUE else f'"{column}"' for column in table.columns
            )
            numbers = database.table_function("range", [copies if UNIQUE & {*table.columns} else 1])
            table.cross(numbers).project(", ".join(cells)).create(name)
        print(", ".join(f"{len(database.table(name)):,} {name}" for name in LEAST_ROWS))


def main(lake: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        multiply(Lake(lake), Lake(Path(folder)))
        for name in FORMATS:
            for filters in ([], ["--since", "2000-01-01"]):
                started = time.perf_counter()
                arguments = ["export", "--lake", folder, "--format", name, "--out", f"{folder}/{name}", *filters]
                subprocess.run(
                    [Path(sys.executable).with_name("impactlake"), *arguments], check=True, capture_output=True
                )
                print(f"{name:10}{'filtered' if filters else 'whole':9}{time.perf_counter() - started:5.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
