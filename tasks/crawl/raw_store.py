"""raw/: every file untouched, under its SHA-256, beside the catalogue rows that named it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from tasks.crawl.local_files import SUFFIXES, text_of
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
    suffix: str | None = None
    stored_at: str = ""
    """Of two rows for one report the later counts, so they are read again in this order."""


_ROW, _APPEALS = TypeAdapter(StoredRow), TypeAdapter(list[Appeal])


def _path(lake: Lake, sha256: str | None, suffix: str) -> Path:
    return lake.raw / sha256[:2] / f"{sha256}{suffix}" if sha256 else lake.raw / NO_FILE / suffix.lstrip(".")


def store(lake: Lake, report: Report, appeal: Appeal | None = None) -> None:
    """A source whose file could not be had leaves only its row, until it can."""
    source = report.source
    row_suffix = f".{content_id(source.appeal_code, source.source_key)}.json"
    has_file = source.sha256 and (report.data or not source.error)
    if has_file and _intact(lake, source, report.suffix) is None:
        write_whole(_path(lake, source.sha256, report.suffix), report.data)
    row = StoredRow(source, appeal, report.suffix, datetime.now(UTC).isoformat(timespec="microseconds"))
    write_whole(_path(lake, source.sha256 if has_file else None, row_suffix), _ROW.dump_json(row, indent=1))
    if has_file:
        _path(lake, None, row_suffix).unlink(missing_ok=True)


def store_appeals(lake: Lake, appeals: list[Appeal]) -> None:
    """GO's latest word on each operation, which can be newer than its reports or come without any."""
    write_whole(lake.raw / APPEALS, _APPEALS.dump_json(_latest([*_listed_appeals(lake), *appeals]), indent=1))


def stored_appeals(lake: Lake, rows: list[StoredRow]) -> list[Appeal]:
    return _latest([*(row.appeal for row in rows if row.appeal), *_listed_appeals(lake)])


def stored_rows(lake: Lake) -> list[StoredRow]:
    """Oldest first."""
    rows = [_load(_ROW, path) for path in sorted(lake.raw.glob("*/[0-9a-f]*.json"))]
    return sorted(rows, key=lambda row: row.stored_at)


def stored_report(lake: Lake, row: StoredRow) -> Report | None:
    """The report as it was first read, or None if its file is missing or damaged."""
    if row.source.error:
        return Report(row.source)
    for suffix in [row.suffix] if row.suffix else SUFFIXES:
        if (data := _intact(lake, row.source, suffix)) is not None:
            return Report(row.source, data, suffix, text_of(data, suffix))
    return None


def stored_pdf(lake: Lake, source: Source) -> Report | None:
    """The file of a source that was downloaded before, but not read to the end."""
    return stored_report(lake, StoredRow(replace(source, error=None), suffix=".pdf"))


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
