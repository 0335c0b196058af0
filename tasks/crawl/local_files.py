"""Reports that a user brings: PDFs, folders, text and JSON lines."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

from tasks import codes
from tasks.dates import typed_date
from tasks.errors import ImpactlakeError
from tasks.limits import MAX_FILE_BYTES, TOO_LARGE
from tasks.records import Report, Source, content_id
from tasks.user_files import decode, json_record, numbered_lines
from tasks.vocabulary import Kind

STANDARD_INPUT = Path("-")
SUFFIXES = (".pdf", ".txt", ".jsonl")


def find_files(paths: Iterable[Path]) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        if path == STANDARD_INPUT and not sys.stdin:
            raise ImpactlakeError("standard input is closed; pipe a report into it, or name a file in place of -")
        found = sorted(filter(_is_report, path.rglob("*"))) if path.is_dir() and path != STANDARD_INPUT else [path]
        if not found:
            raise ImpactlakeError(f"the folder {path} holds no .pdf, .txt or .jsonl file")
        files += found
    return list(dict.fromkeys(files))


def _is_report(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and path.is_file()


def local_reports(files: Iterable[Path], appeal_code: str | None = None, need_appeal: bool = False) -> Iterator[Report]:
    """`appeal_code` overrides what the files say. With `need_appeal`, a JSON record must otherwise name one."""
    for path in files:
        title = path.name.encode(errors="replace").decode()
        unread = Source(f"file:{content_id(title)}", appeal_code, title)
        try:
            with sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            yield Report(replace(unread, error=f"the file cannot be opened: {error.strerror}"))
            continue
        if len(data) > MAX_FILE_BYTES:
            yield Report(replace(unread, error=TOO_LARGE))
        elif data.startswith(b"%PDF-") or (path != STANDARD_INPUT and path.suffix.lower() not in (".txt", ".jsonl")):
            yield _report(unread, data, ".pdf")
        else:
            yield from _text_reports(unread, data, path, need_appeal and not appeal_code)


def _report(source: Source, data: bytes, suffix: str, text: str | None = None) -> Report:
    sha256 = hashlib.sha256(data).hexdigest()
    return Report(replace(source, source_key=f"file:{sha256}", sha256=sha256), data, suffix, text)


def _text_reports(source: Source, data: bytes, path: Path, need_appeal: bool) -> Iterator[Report]:
    text = decode(data)
    if "\0" in text:
        yield _report(replace(source, error="the file is not text; save it as UTF-8"), data, ".txt")
    elif path.suffix.lower() == ".jsonl" or (path == STANDARD_INPUT and text.lstrip().startswith("{")):
        if not text.strip():
            yield _report(source, data, ".txt", text)
        for number, line in numbered_lines(text):
            yield _record_report(replace(source, title=f"{source.title}:{number}"), line, need_appeal)
    else:
        yield _report(source, data, ".txt", text)


def text_of(data: bytes, suffix: str) -> str | None:
    """The text of a report as `local_reports` gave it, from the bytes that were kept."""
    if suffix == ".jsonl":
        return _read_record(Source(""), data.decode(), need_appeal=False)[1]
    return decode(data) if suffix == ".txt" else None


def _record_report(source: Source, line: str, need_appeal: bool) -> Report:
    try:
        source, text = _read_record(source, line, need_appeal)
    except ValueError as error:
        source, text = replace(source, error=f"line {str(source.title).rpartition(':')[2]}: {error}"), ""
    return _report(source, line.encode(), ".jsonl", text)


def _read_record(source: Source, line: str, need_appeal: bool) -> tuple[Source, str]:
    record = json_record(line)
    if not isinstance(record.get("text"), str):
        raise ValueError("the record has no 'text'")
    # Half a surrogate pair is valid in JSON, but no text that can be stored.
    given = {
        key: str(value).encode(errors="replace").decode().strip() for key, value in record.items() if value is not None
    }
    if need_appeal and not given.get("appeal_code"):
        raise ValueError("the record has no 'appeal_code'; add one, or pass --appeal")
    kind = next((kind for kind in get_args(Kind) if kind == given.get("kind", "").lower()), None)
    if given.get("kind") and not kind:
        raise ValueError(f"'kind' is {given['kind']!r}, not plan, update or final")
    described = replace(
        source,
        appeal_code=source.appeal_code
        or (codes.appeal_code(given["appeal_code"]) if given.get("appeal_code") else None),
        title=given.get("id") or source.title,
        kind=kind,
        published=typed_date(given["published"]) if given.get("published") else None,
        disaster_date=typed_date(given["disaster_date"]) if given.get("disaster_date") else None,
        iso3=codes.country_code(given["iso3"]) if given.get("iso3") else None,
    )
    return described, given["text"]
