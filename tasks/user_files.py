"""Text, CSV and JSON lines files as people save them, in any locale."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from tasks.errors import ImpactlakeError
from tasks.limits import MAX_FILE_BYTES, TOO_LARGE

SEPARATORS = ",;\t|"
MOST_LINES_ABOVE_HEADER = 20
DECIMAL_MARKS = {".": ",", ",": "."}
"""Each with the mark that then groups thousands."""


def file_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ImpactlakeError(f"{path}: {TOO_LARGE}")
    return data


def decode(data: bytes) -> str:
    return (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "") if data else ""


def as_name(typed: str) -> str:
    """In lower case, with "_" between words."""
    return "_".join(re.findall(r"[^\W_]+", typed.lower()))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not empty, stripped."""
    lines = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), start=1)
    return ((number, line) for number, line in lines if line)


def json_record(line: str) -> dict[str, Any]:
    """Fields are named by `as_name`. Raises ValueError for a line that holds no record."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ValueError("it is not valid JSON; each line must hold one whole record") from error
    if not isinstance(record, dict):
        raise ValueError('a record must be a JSON object such as {"text": "…"}')
    # The exact name wins, so that a database's "_id" does not replace "id".
    return {as_name(key): record.get(as_name(key), value) for key, value in record.items()}


def read_table(data: bytes, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its first line. The header is the first line that has the `required` columns.

    Columns are named by `as_name`. Cells past the header's end are under "".
    """
    lines = io.StringIO(decode(data), newline="")
    header_line, separator, header = _find_header(lines, required)
    # Strict, because a quote that is never closed would swallow the rows below it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            cells = [*map(str.strip, cells), *[""] * (len(header) - len(cells))]
            if any(cells):
                yield line, dict(zip(header, cells, strict=False)) | {"": "".join(cells[len(header) :])}
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise ImpactlakeError(f'line {line}: a cell that starts with " must also end with it') from error


def _find_header(lines: Iterable[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    lacking = list(required)
    for number, line in enumerate(islice(lines, MOST_LINES_ABOVE_HEADER + 1), start=1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True))
            names = [as_name(cell) for cell in cells]
            lacking = min(lacking, [name for name in required if name not in names], key=len)
            if not lacking:
                if twice := [name for name in required if names.count(name) > 1]:
                    raise ImpactlakeError(f"line {number}: the header has the column {twice[0]} twice")
                while not names[-1]:
                    names.pop()
                return number, separator, names
    raise ImpactlakeError(f"it has no header with the column{'s' * (len(lacking) > 1)} {', '.join(lacking)}")


def number_readings(typed: str) -> dict[str, float]:
    """What a number means under each decimal mark that it can be read with: "1,250" has two meanings, "1,25" one."""
    readings = {}
    for mark, grouping in DECIMAL_MARKS.items():
        gap = rf"[{grouping}\s'’]"
        # Groups of two are India's: 12,50,000.
        whole = rf"\d{{1,15}}|[1-9]\d{{0,2}}(?:{gap}\d{{3}}){{1,4}}|[1-9]\d?(?:{gap}\d\d){{1,5}}{gap}\d{{3}}"
        if match := re.fullmatch(rf"({whole})(?:[{mark}](\d+))?", typed):
            readings[mark] = float(f"{re.sub(gap, '', match[1])}.{match[2] or 0}")
    return readings
