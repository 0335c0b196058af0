"""Labelled sentences as JSON lines, and the ways in which people write yes and no."""

import json
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from tasks.dates import typed_date
from tasks.errors import ImpactlakeError
from tasks.lexicon import fold
from tasks.limits import MAX_SENTENCE_CHARACTERS
from tasks.user_files import decode, file_bytes, json_record, numbered_lines

# Spreadsheets write TRUE and FALSE in the user's language.
YES = ("yes", "y", "1", "1.0", "1,0", "true", "oui", "vrai", "si", "verdadero")
NO = ("no", "n", "0", "0.0", "0,0", "false", "non", "faux", "falso")
Record = dict[str, Any]
Row = TypeVar("Row")


def read_records(path: Path, parse: Callable[[Record], Row]) -> list[Row]:
    """`parse` raises ValueError for a record that is wrong."""
    rows = []
    for number, line in numbered_lines(decode(file_bytes(path))):
        try:
            rows.append(parse(json_record(line)))
        except ValueError as error:
            raise ImpactlakeError(f"{path}, line {number}: {error}") from error
    return rows


def json_lines(records: Iterable[Record]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False, default=str) + "\n" for record in records).encode()


def text_field(record: Record, name: str) -> str:
    value = record.get(name)
    if not isinstance(value, str | int | float) or not str(value).strip():
        raise ValueError(f"it has no '{name}'")
    # Half a surrogate pair is valid in JSON, but no text that can be stored.
    text = " ".join(str(value).encode(errors="replace").decode().split())
    if len(text) > MAX_SENTENCE_CHARACTERS:
        raise ValueError(f"'{name}' is longer than the limit of {MAX_SENTENCE_CHARACTERS:,} characters")
    return text


def date_field(record: Record, name: str) -> date | None:
    typed = str(record.get(name) or "").strip()
    return typed_date(typed) if typed else None


def impact_field(record: Record) -> bool:
    typed = text_field(record, "impact")
    if fold(typed) not in YES + NO:
        raise ValueError(f"'impact' is {typed[:40]!r}, not yes or no (or true or false, or 1 or 0)")
    return fold(typed) in YES


def require_both_classes(impacts: list[bool], least: int, whose: str) -> None:
    for count, kind in ((sum(impacts), "impact"), (len(impacts) - sum(impacts), "no impact")):
        if count < least:
            share = f"only {count}" if count else "none"
            raise ImpactlakeError(f"{share} of {whose} is labelled '{kind}'; both classes need {least} or more")
