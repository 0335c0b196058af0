"""Keep GO's own counts in the working database, with a copy in raw/ that can be loaded again offline."""

from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection
from pyarrow import parquet

from tasks.crawl.catalogue import Operation
from tasks.crawl.go_counts import GoCounts
from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.load.database import as_arrow, transaction, write_arrow
from tasks.sql_files import sql_file

TABLE = "stored.go_counts"


def reported_operations(database: DuckDBPyConnection, operations: list[Operation]) -> list[Operation]:
    """Those with a report in the lake. The others are no events, so their counts would have no place."""
    codes = {code for (code,) in database.table("stored.documents").select("appeal_code").fetchall()}
    return [operation for operation in operations if operation.appeal.appeal_code in codes]


def store_go_counts(database: DuckDBPyConnection, lake: Lake, found: GoCounts) -> None:
    with transaction(database):
        database.execute(sql_file("load/forget_go_counts.sql"), {"codes": found.appeal_codes, "sources": found.sources})
        database.from_arrow(as_arrow(database, TABLE, found.counts)).insert_into(TABLE)
    stored = database.table(TABLE).order("all").to_arrow_table()
    if stored.num_rows or found.sources:
        write_arrow(_copy(lake), stored)


def restore_go_counts(database: DuckDBPyConnection, lake: Lake) -> None:
    """Replace the stored counts by the copy in raw/, if there is one. Needs no network."""
    if not (path := _copy(lake)).exists():
        return
    try:
        database.register("kept_go_counts", parquet.ParquetFile(path).read())
        with transaction(database):
            database.execute(sql_file("load/restore_go_counts.sql"))
    except (duckdb.Error, OSError, ValueError) as error:
        raise ImpactlakeError(f"{path} is damaged; delete it, and the next run fetches the counts again") from error


def _copy(lake: Lake) -> Path:
    return lake.raw / "go_counts.parquet"
