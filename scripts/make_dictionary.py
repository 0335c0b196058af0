"""Write docs/dictionary.md from the comments in a published database: python -m scripts.make_dictionary"""

import tempfile
from pathlib import Path

from tasks.export.publish import publish
from tasks.export.query import query
from tasks.history import RunRecord
from tasks.lake import Lake
from tasks.load.database import working_database
from tasks.load.inputs import load_inputs
from tasks.load.models import build_models
from tasks.sql_files import sql_file

PAGE = Path(__file__).parent.parent / "docs" / "dictionary.md"
OPENING = """# Data dictionary

NULL means "not reported" and 0 means "reported as none". Ids come from content, so the same reports give the same rows
in any order. [Tables](tables.md) explains how a figure is chosen, and [Examples](examples.md) has queries.

These are the database's own comments, which `duckdb_tables()` and `duckdb_columns()` also show. To change one, edit
[sql/dictionary.toml](../sql/dictionary.toml) and run `python -m scripts.make_dictionary`.
"""


def dictionary_page(lake: Lake) -> str:
    with query(lake, sql_file("load/comments.sql")) as result:
        tables = list(result.rows)
    lines = [OPENING, " · ".join(f"[{table}](#{table})" for table, _, _ in tables)]
    for table, about, columns in tables:
        lines += ["", f"## {table}", "", str(about), "", "| column | type | meaning |", "|---|---|---|"]
        lines += [f"| `{column}` | `{data_type}` | {meaning} |" for column, data_type, meaning in columns]
    return "\n".join(lines) + "\n"


def publish_empty(lake: Lake) -> None:
    record = RunRecord("add")
    with lake.locked(), working_database(lake) as database:
        load_inputs(database, [], [])
        record.save(lake, "done")
        publish(database, lake, build_models(database), record.run_id)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        publish_empty(lake := Lake(Path(folder)))
        PAGE.write_text(dictionary_page(lake), encoding="utf-8")
