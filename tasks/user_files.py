"""Text and CSV files as people save them, in any locale."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from bs4 import UnicodeDammit

from tasks.errors import ImpactlakeError

SEPARATORS = ",;\t|"
MOST_LINES_ABOVE_HEADER = 20


def decode(data: bytes) -> str:
    return (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "") if data else ""


def read_table(data: bytes, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its line. The header is the first line that has the `required` columns.

    Columns are named in lower case with "_" between words. Cells past the header's end are under "".
    """
    text = decode(data)
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        header: list[str] = []
        try:
            for cells in reader:
                if header and any(cell.strip() for cell in cells):
                    cells = [*map(str.strip, cells), *[""] * (len(header) - len(cells))]
                    yield reader.line_num, dict(zip(header, cells, strict=False)) | {"": "".join(cells[len(header) :])}
                elif not header and set(required) <= set(names := [_column(cell) for cell in cells]):
                    header = names
                elif not header and reader.line_num > MOST_LINES_ABOVE_HEADER:
                    break
        except csv.Error as error:
            raise ImpactlakeError(f"line {reader.line_num}: it is not CSV ({error})") from error
        if header:
            return
    raise ImpactlakeError(f"it has no header with the columns {', '.join(required)}")


def _column(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))
