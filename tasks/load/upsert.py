"""Write records to the working database, a batch in one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from types import SimpleNamespace

from duckdb import DuckDBPyConnection

from tasks.load.database import as_arrow, transaction
from tasks.records import Appeal, Reading, Source
from tasks.sql_files import sql_file


def upsert_appeals(database: DuckDBPyConnection, appeals: list[Appeal]) -> None:
    _upsert(database, "load/upsert_appeals.sql", appeals=appeals)


def upsert_readings(database: DuckDBPyConnection, readings: list[Reading]) -> None:
    sources = {(r.document.appeal_code, r.source.source_key): _source_row(r) for r in readings}
    # Two sources can be one file.
    distinct = {reading.document.document_id: reading for reading in readings}.values()
    _upsert(
        database,
        "load/upsert_readings.sql",
        sources=list(sources.values()),
        documents=[reading.document for reading in distinct],
        sentences=[sentence for reading in distinct for sentence in reading.sentences],
        figures=[figure for reading in distinct for figure in reading.figures],
        places=[place for reading in distinct for place in reading.places],
    )


def lacking(database: DuckDBPyConnection, listed: Iterable[Source]) -> list[Source]:
    """The sources that are new, and after them those that failed before, which so hold up nothing."""
    rows = database.execute(sql_file("load/known_sources.sql")).fetchall()
    known = {(appeal_code, key): (sha256, failed) for appeal_code, key, sha256, failed in rows}
    new, to_retry = [], []
    for source in listed:
        match known.get((source.appeal_code, source.source_key)):
            case None:
                new.append(source)
            case (sha256, True):
                to_retry.append(replace(source, sha256=sha256))
    return new + to_retry


def _source_row(reading: Reading) -> SimpleNamespace:
    resolved = {"appeal_code": reading.document.appeal_code, "document_id": reading.document.document_id}
    return SimpleNamespace(**asdict(reading.source) | resolved)


def _upsert(database: DuckDBPyConnection, script: str, **tables: Sequence[object]) -> None:
    """The script finds each table's records as `new_<table>`, with the columns of `stored.<table>`."""
    for name, records in tables.items():
        database.register(f"new_{name}", as_arrow(database, f"stored.{name}", records))
    with transaction(database):
        database.execute(sql_file(script))
