"""raw/: every file untouched, under its SHA-256, beside the catalogue rows that named it."""

import json
from dataclasses import asdict, replace
from pathlib import Path

from tasks.lake import Lake, write_whole
from tasks.records import Appeal, Report, Source, content_id


def _path(lake: Lake, sha256: str, suffix: str) -> Path:
    return lake.raw / sha256[:2] / f"{sha256}{suffix}"


def store(lake: Lake, report: Report, appeal: Appeal | None = None) -> None:
    source = report.source
    if not source.sha256:
        return
    if not (path := _path(lake, source.sha256, report.suffix)).exists():
        write_whole(path, report.data)
    row = json.dumps({"source": asdict(source), "appeal": appeal and asdict(appeal)}, default=str, indent=1)
    write_whole(_path(lake, source.sha256, f".{content_id(source.appeal_code, source.source_key)}.json"), row.encode())


def stored_pdf(lake: Lake, source: Source) -> Report | None:
    """The file of a source that was downloaded before, but not read to the end."""
    path = _path(lake, source.sha256, ".pdf") if source.sha256 else None
    return Report(replace(source, error=None), path.read_bytes()) if path and path.exists() else None
