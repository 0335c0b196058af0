"""A PDF page as lines of text with their position and type style."""

import ctypes
import math
import re
import statistics
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

# PDFium's stand-in for a hyphen at a line's end; it gives no line break after it.
END_HYPHEN = "\x02"
# Digits form runs of their own, because a footnote marker is a raised digit glued to its word.
RUN = re.compile(rf"\d|[^\s\d{END_HYPHEN}]+{END_HYPHEN}?|{END_HYPHEN}")
BOLD_FONT = re.compile(rb"bold|black|heavy|demi", re.IGNORECASE)
ITALIC_FONT = re.compile(rb"italic|oblique", re.IGNORECASE)
SYMBOL_BULLET = re.compile("[\uf000-\uf8ff]")
RAISED_BY = 0.15
COLUMN_GAP = 1.5


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    bold: bool
    italic: bool


@dataclass(frozen=True, slots=True)
class Line:
    """Positions are in points from the page's top left."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    style: Style
    mixed: bool
    """Bold or italic in part only, as in prose; headings and captions keep one style."""
    is_table_row: bool
    """Numbers set apart in columns, whether or not the table is ruled."""
    is_footnote: bool


@dataclass(slots=True)
class _Run:
    text: str
    spaced: bool
    left: float
    right: float
    baseline: float
    style: Style


def page_lines(text_page: pypdfium2.PdfTextPage, height: float, number: int) -> list[Line]:
    """The page's lines in the order that they are drawn, which keeps a text box's lines together."""
    rows: list[list[_Run]] = []
    anchor = None
    for run in _runs(text_page, height):
        if anchor and _continues(anchor, rows[-1][-1], run):
            rows[-1].append(run)
            anchor = run if run.style.size > anchor.style.size else anchor
        else:
            rows.append([run])
            anchor = run
    return [_line(row, number) for row in rows]


def _continues(anchor: _Run, previous: _Run, run: _Run) -> bool:
    size = max(anchor.style.size, run.style.size)
    return abs(run.baseline - anchor.baseline) < 0.6 * size and run.left > previous.left - size


def _runs(text_page: pypdfium2.PdfTextPage, height: float) -> Iterator[_Run]:
    handle = text_page.raw
    codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join(chr(code) if 1 < code < 0xD800 or 0xDFFF < code < 0xFFFE else " " for code in codes)
    box, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    font_name = ctypes.create_string_buffer(128)
    faces: dict[bytes, tuple[bool, bool]] = {}
    for match in RUN.finditer(text):
        first = match.start()
        pdfium.FPDFText_GetMatrix(handle, first, matrix)
        if abs(matrix.b) > abs(matrix.a):
            continue  # turned text: a chart's axis
        size = pdfium.FPDFText_GetFontSize(handle, first) * math.hypot(matrix.a, matrix.b)
        pdfium.FPDFText_GetFontInfo(handle, first, font_name, len(font_name), None)
        name = font_name.value
        if name not in faces:
            faces[name] = bool(BOLD_FONT.search(name)), bool(ITALIC_FONT.search(name))
        pdfium.FPDFText_GetLooseCharBox(handle, first, box)
        left = box.left
        pdfium.FPDFText_GetLooseCharBox(handle, match.end() - 1, box)
        style = Style(round(size, 1), *faces[name])
        yield _Run(match.group(), text[first - 1].isspace(), left, box.right, height - matrix.f, style)


def _line(runs: list[_Run], page: int) -> Line:
    words = [run for run in runs if run.text[0].isalnum()] or runs
    style = statistics.mode(run.style for run in words for _ in run.text)
    baseline = next(run.baseline for run in words if run.style == style)

    def is_marker(run: _Run) -> bool:
        raised = run.baseline < baseline - RAISED_BY * style.size and run.style.size < 0.9 * style.size
        return raised and not run.text[0].isalpha()

    parts: list[str] = []
    gaps: list[tuple[float, bool]] = []
    for previous, run in zip([runs[0], *runs], runs, strict=False):
        gap = (run.left - previous.right) / (style.size or 1)
        # PDFium puts a line break round every raised or lowered run ("21st"), so trust the gap there.
        if run.spaced and (gap > 0.1 or run.baseline == previous.baseline):
            if len(parts) > 2 or any(len(part) > 2 for part in parts):  # not the tab after a list marker
                gaps.append((gap, run.text.isdigit()))
            parts.append(" ")
        if not is_marker(run):
            parts.append(run.text)
    text = SYMBOL_BULLET.sub("•", "".join(parts))
    return Line(
        text=" ".join(unicodedata.normalize("NFKC", text).split()),
        page=page,
        left=runs[0].left,
        right=runs[-1].right,
        baseline=baseline,
        style=style,
        mixed=len({(run.style.bold, run.style.italic) for run in words if not is_marker(run)}) > 1,
        is_table_row=_is_table_row(gaps),
        is_footnote=is_marker(runs[0]),
    )


def _is_table_row(gaps: list[tuple[float, bool]]) -> bool:
    """`gaps` holds the width of each space, and whether a number follows it."""
    before_numbers = [width for width, before_number in gaps if before_number and width > COLUMN_GAP]
    if not before_numbers:
        return False
    # Justified prose beside a photo has wide spaces too, but even ones.
    uneven = max(before_numbers) > 2 * min(width for width, _ in gaps)
    return uneven or len(before_numbers) > max(1, len(gaps) / 2) or max(before_numbers) > 4 * COLUMN_GAP
