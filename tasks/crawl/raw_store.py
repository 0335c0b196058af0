"""raw/: every file untouched, under its SHA-256, beside the catalogue rows that named it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from tasks.backoff import now
from tasks.crawl.local_files import text_of
from tasks.errors import ImpactlakeError
from tasks.lake import Lake, write_whole
from tasks.records import Appeal, Report, Source, content_id

APPEALS = "appeals.json"
NO_FILE = "unfetched"
Record = TypeVar("Record")


@dataclass(frozen=True, slots=True)
class StoredRow:
    """With its file, all that it takes to read a report again."""

    source: Source
    appeal: Appeal | None = None
    suffix: str = ".pdf"
    stored_at: datetime = datetime.min
    """Of two rows for one report the later counts, so they are read again in this order."""
    failures: int = 0
    """Downloads that have failed, if none has succeeded."""
    validators: dict[str, str] = field(default_factory=dict)
    """The headers that ask the server for the file only if it has changed."""


_ROW, _APPEALS = TypeAdapter(StoredRow), TypeAdapter(list[Appeal])


def _path(lake: Lake, sha256: str | None, suffix: str) -> Path:
    return lake.raw / sha256[:2] / f"{sha256}{suffix}" if sha256 else lake.raw / NO_FILE / suffix.lstrip(".")


def row_id(source: Source) -> str:
    return content_id(source.appeal_code, source.source_key)


def store(
    lake: Lake, report: Report, appeal: Appeal | None = None, validators: dict[str, str] | None = None
) -> StoredRow:
    if report.source.sha256 and _intact(lake, report.source, report.suffix) is None:
        write_whole(_path(lake, report.source.sha256, report.suffix), report.data)
    return store_row(lake, StoredRow(report.source, appeal, report.suffix, validators=validators or {}))


def store_row(lake: Lake, row: StoredRow) -> StoredRow:
    """A source whose file could not be had leaves only its row, until it can."""
    row, suffix = replace(row, stored_at=now()), f".{row_id(row.source)}.json"
    write_whole(_path(lake, row.source.sha256, suffix), _ROW.dump_json(row, indent=1))
    if row.source.sha256:
        _path(lake, None, suffix).unlink(missing_ok=True)
    return row


def forget_row(lake: Lake, row: StoredRow) -> None:
    """Its file stays."""
    _path(lake, row.source.sha256, f".{row_id(row.source)}.json").unlink(missing_ok=True)


def store_appeals(lake: Lake, appeals: list[Appeal]) -> None:
    """GO's latest word on each operation, which can be newer than its reports or come without any."""
    before = _listed_appeals(lake)
    if (latest := _latest([*before, *appeals])) != before:
        write_whole(lake.raw / APPEALS, _APPEALS.dump_json(latest, indent=1))


def stored_appeals(lake: Lake, rows: list[StoredRow]) -> list[Appeal]:
    return _latest([*(row.appeal for row in rows if row.appeal), *_listed_appeals(lake)])


def stored_rows(lake: Lake, warnings: list[str] | None = None) -> dict[str, StoredRow]:
    """The latest row of each source, by its id, oldest first. A replaced file stays in raw/, but is not read again.

    With `warnings`, a damaged row is told there and left out, so that the run downloads its report again.
    """
    rows = []
    for path in lake.raw.glob("*/[0-9a-f]*.json"):
        try:
            rows.append(_load(_ROW, path))
        except ImpactlakeError as error:
            if warnings is None:
                raise
            warnings.append(str(error))
    rows.sort(key=lambda row: (row.stored_at, row.source.source_key))
    return {row_id(row.source): row for row in rows}


def stored_report(lake: Lake, row: StoredRow) -> Report | None:
    """The report as it was first read, or None if its file is missing or damaged."""
    if row.source.error:
        return Report(row.source)
    data = _intact(lake, row.source, row.suffix)
    return None if data is None else Report(row.source, data, row.suffix, text_of(data, row.suffix))


def _intact(lake: Lake, source: Source, suffix: str) -> bytes | None:
    if not source.sha256 or not (path := _path(lake, source.sha256, suffix)).exists():
        return None
    data = path.read_bytes()
    return data if hashlib.sha256(data).hexdigest() == source.sha256 else None


def _listed_appeals(lake: Lake) -> list[Appeal]:
    return _load(_APPEALS, lake.raw / APPEALS) if (lake.raw / APPEALS).exists() else []


def _latest(appeals: Iterable[Appeal]) -> list[Appeal]:
    return list({appeal.appeal_code: appeal for appeal in appeals}.values())


def _load(adapter: TypeAdapter[Record], path: Path) -> Record:
    try:
        return adapter.validate_json(path.read_bytes())
    except ValidationError as error:
        raise ImpactlakeError(f"{path} is damaged; restore it from a backup, or delete it") from error
