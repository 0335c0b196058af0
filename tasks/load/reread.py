"""Make a working database ready for a second reading of raw/."""

from dataclasses import replace

from duckdb import DuckDBPyConnection

from tasks.crawl.raw_store import StoredRow, stored_appeals, stored_report, stored_rows
from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.load.go_counts import restore_go_counts
from tasks.load.upsert import upsert_appeals

LOST = "its file in raw/ is missing or damaged"


def prepare_rereading(database: DuckDBPyConnection, lake: Lake) -> tuple[list[StoredRow], int]:
    """The rows to read, and the number of reports that stay as they are because raw/ has lost them."""
    rows = list(stored_rows(lake).values())
    known_keys = _column(database, "stored.sources", "source_key")
    if not (rows or known_keys):
        raise ImpactlakeError(f"{lake.raw} holds no report to read again")
    known_appeals = _column(database, "stored.appeals", "appeal_code")
    upsert_appeals(
        database, [appeal for appeal in stored_appeals(lake, rows) if appeal.appeal_code not in known_appeals]
    )
    restore_go_counts(database, lake)
    rows = [row if stored_report(lake, row) else replace(row, source=replace(row.source, error=LOST)) for row in rows]
    rows = [row for row in rows if row.source.error != LOST or row.source.source_key not in known_keys]
    keys = {row.source.source_key for row in rows}
    return rows, len(known_keys - keys)


def _column(database: DuckDBPyConnection, table: str, column: str) -> set[str]:
    return {value for (value,) in database.table(table).project(column).fetchall()}
