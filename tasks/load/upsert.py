"""Write records to the working database, a batch in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from types import SimpleNamespace

from duckdb import DuckDBPyConnection

from tasks.crawl.raw_store import row_id
from tasks.load.attempts import attempt_of
from tasks.load.database import as_arrow, transaction
from tasks.records import Appeal, Reading
from tasks.sql_files import sql_file


def upsert_appeals(database: DuckDBPyConnection, appeals: list[Appeal]) -> None:
    _upsert(database, ["upsert_appeals"], appeals=appeals)


def upsert_readings(database: DuckDBPyConnection, readings: list[Reading]) -> None:
    sources = {(r.document.appeal_code, r.source.source_key): _source_row(r) for r in readings}
    # Two sources can be one file.
    distinct = {r.document.document_id: r for r in sorted(readings, key=_rank, reverse=True)}.values()
    _upsert(
        database,
        ["upsert_readings", "forget_documents"],
        attempts=list({attempt.row_id: attempt for attempt in map(attempt_of, readings)}.values()),
        sources=list(sources.values()),
        documents=[reading.document for reading in distinct],
        sentences=[sentence for reading in distinct for sentence in reading.sentences],
        figures=[figure for reading in distinct for figure in reading.figures],
        places=[place for reading in distinct for place in reading.places],
    )


def forget_sources(database: DuckDBPyConnection, row_ids: list[str]) -> None:
    database.execute("set variable forgotten_rows = $ids::varchar[]", {"ids": row_ids})
    _upsert(database, ["forget_sources", "forget_documents"])


def _rank(reading: Reading) -> tuple[bool, date, str]:
    """The order of `first_sources` in the SQL."""
    source = reading.source
    return source.url is None, source.published or date.max, source.source_key


def _source_row(reading: Reading) -> SimpleNamespace:
    resolved = {"appeal_code": reading.document.appeal_code, "document_id": reading.document.document_id}
    return SimpleNamespace(**asdict(reading.source) | resolved, row_id=row_id(reading.source))


def _upsert(database: DuckDBPyConnection, scripts: list[str], **tables: Sequence[object]) -> None:
    """The scripts find each table's records as `new_<table>`, with the columns of `stored.<table>`."""
    for name, records in tables.items():
        database.register(f"new_{name}", as_arrow(database, f"stored.{name}", records))
    with transaction(database):
        for script in scripts:
            database.execute(sql_file(f"load/{script}.sql"))
