"""Which rows of raw/ the working database has read, and with what. So raw/ is the list of work to do."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from duckdb import DuckDBPyConnection

from tasks.backoff import is_due, now
from tasks.crawl.raw_store import StoredRow, row_id
from tasks.records import Reading, Source, content_id


@dataclass(frozen=True, slots=True)
class Attempt:
    row_id: str
    input_id: str
    """Changes with the file, with what the catalogue says of it, and with the reader."""
    failures: int
    tried_at: datetime


def attempt_of(reading: Reading) -> Attempt:
    input_id = _input_id(reading.source, reading.document.reader_version)
    return Attempt(row_id(reading.source), input_id, 1 if reading.source.error else 0, now())


def unread_rows(database: DuckDBPyConnection, rows: Iterable[StoredRow], reader_version: str) -> list[StoredRow]:
    """Those that a killed run left, that an older version read, or whose worker was stopped and is due again."""
    attempts = {values[0]: Attempt(*values) for values in database.table("stored.attempts").fetchall()}

    def is_unread(row: StoredRow) -> bool:
        attempt = attempts.get(row_id(row.source))
        if not attempt or attempt.input_id != _input_id(row.source, reader_version):
            return True
        return bool(attempt.failures) and not row.source.error and is_due(attempt.failures, attempt.tried_at)

    return list(filter(is_unread, rows))


def stale_documents(database: DuckDBPyConnection, reader_version: str) -> int:
    return len(database.table("stored.documents").filter(f"reader_version <> '{reader_version}'"))


def _input_id(source: Source, reader_version: str) -> str:
    return content_id(replace(source, error=None), reader_version)
