"""Print rows as a table, CSV or JSON lines. Text from reports stays text in each."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from tasks.export.spreadsheets import as_text

Row = Sequence[Any]
CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
UNWRAPPED_WIDTH = 100_000


def printable(text: str, keep_lines: bool = False) -> str:
    """Without what a terminal would take as a command."""
    return CONTROL_CHARACTERS.sub(" ", text if keep_lines else text.replace("\n", " "))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def plain(value: Any) -> Any:
    """Counts are stored as doubles, but read better as 31 than as 31.0."""
    if isinstance(value, float | Decimal):
        return None if not math.isfinite(value) else int(value) if value == int(value) else float(value)
    return value


def print_table(columns: Sequence[str], rows: Iterable[Row]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[plain(value) for value in row] for row in rows]
    texts = [["" if value is None else printable(str(value)) for value in row] for row in cells]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(columns):
        is_number = any(type(row[index]) in (int, float) for row in cells)
        # Only prose is wrapped, so that a narrow terminal breaks no code or number.
        is_prose = len(columns) > 8 or any(len(row[index]) > 24 for row in texts)
        table.add_column(
            Text(printable(name)), justify="right" if is_number else "left", overflow="fold", no_wrap=not is_prose
        )
    for row in texts:
        table.add_row(*map(Text, row))
    console = Console(width=None if sys.stdout.isatty() else UNWRAPPED_WIDTH)
    with console.capture() as capture:
        console.print(table)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()))


def print_csv(columns: Sequence[str], rows: Iterable[Row]) -> None:
    def cell(value: Any) -> Any:
        return as_text(value) if isinstance(value, str) else plain(value)

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def print_jsonl(columns: Sequence[str], rows: Iterable[Row]) -> None:
    for row in rows:
        print_json(dict(zip(columns, map(plain, row), strict=True)))


def print_json(record: dict[str, Any]) -> None:
    print(json.dumps(record, default=str))
