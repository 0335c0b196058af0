"""A page's text layer as lines, without footnote markers."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from tasks.parse.lines import END_HYPHEN, Line, Style, Word, line_of

# Numbers form runs of their own, because a footnote marker is a raised digit glued to its word.
RUN = re.compile(rf"(\d+(?:[.,]\d+)*)|[^\s\d{END_HYPHEN}]+{END_HYPHEN}?|{END_HYPHEN}")
UNPRINTABLE = re.compile("[\x00\x01\ud800-\udfff\uffff-\U0010ffff]")
BOLD_FONT = re.compile(rb"bold|black|heavy|demi", re.IGNORECASE)
ITALIC_FONT = re.compile(rb"italic|oblique", re.IGNORECASE)
SYMBOL_BULLET = re.compile("[\uf000-\uf8ff]")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Normalising would turn these into digits of the number before them. Square metres keep theirs.
SUPERSCRIPT_MARKER = re.compile(rf"(?<!\bm)(?<!km)[{SUPERSCRIPTS}]+")
METRES = re.compile(r"\(?k?m")
# Raised letters are markers only if they count ("iv", "b"), unlike the ending of "21st".
RAISED_MARKER = re.compile(r"[\W\d].*|[ivx]+|[a-c]")
RAISED_BY = 0.15


class _Setting(NamedTuple):
    """What all the characters of one PDF text object share."""

    style: Style
    baseline: float
    is_upright: bool


class _Run(NamedTuple):
    text: str
    spaced: bool
    left: float
    right: float
    baseline: float
    style: Style


def page_lines(text_page: pypdfium2.PdfTextPage, height: float, number: int) -> list[Line]:
    """The page's lines in the order that they are drawn, which keeps a text box's lines together."""
    rows: list[list[_Run]] = []
    size, baseline, left = 0.0, math.inf, 0.0
    for run in _runs(text_page, height):
        larger = max(size, run.style.size)
        if abs(run.baseline - baseline) < 0.6 * larger and run.left > left - larger:
            rows[-1].append(run)
            if larger > size:
                size, baseline = larger, run.baseline
        else:
            rows.append([run])
            size, baseline = run.style.size, run.baseline
        left = run.left
    return [line for row in rows if (line := _line(row, number))]


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indexes."""
    count = text_page.count_chars()
    text = text_page.get_text_range()
    if len(text) != count:  # the quick way leaves out control characters
        codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
        text = "".join(chr(min(code, 0xFFFF)) for code in codes)
    return UNPRINTABLE.sub(" ", text.replace("\ufffe", END_HYPHEN))


def _runs(text_page: pypdfium2.PdfTextPage, height: float) -> Iterator[_Run]:
    handle, text = text_page.raw, _characters(text_page)
    text_object, character_box = pdfium.FPDFText_GetTextObject, pdfium.FPDFText_GetLooseCharBox
    box, read_setting = pdfium.FS_RECTF(), _SettingReader(handle, height)
    last_address = None
    for match in RUN.finditer(text):
        spans = [match.span()]
        start, end = spans[0]
        if match.lastindex and bytes(text_object(handle, start)) != bytes(text_object(handle, end - 1)):
            spans = [(index, index + 1) for index in range(start, end)]
        for start, end in spans:
            if (address := bytes(text_object(handle, start))) != last_address:
                last_address = address
                style, baseline, is_upright = read_setting(start)
            if is_upright:  # turned text is a chart's axis or a watermark
                character_box(handle, start, box)
                left = box.left
                character_box(handle, end - 1, box)
                yield _Run(text[start:end], text[start - 1].isspace(), left, box.right, baseline, style)


class _SettingReader:
    def __init__(self, handle: Any, height: float) -> None:
        self._handle, self._height = handle, height
        self._matrix = pdfium.FS_MATRIX()
        self._font_name = ctypes.create_string_buffer(128)
        self._rgba = [ctypes.c_uint() for _ in range(4)]

    def __call__(self, index: int) -> _Setting:
        handle, matrix = self._handle, self._matrix
        pdfium.FPDFText_GetMatrix(handle, index, matrix)
        pdfium.FPDFText_GetFontInfo(handle, index, self._font_name, len(self._font_name), None)
        red, green, blue, alpha = self._rgba
        pdfium.FPDFText_GetFillColor(handle, index, red, green, blue, alpha)
        size = pdfium.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.a, matrix.b)
        style = _style(size, self._font_name.value, (red.value, green.value, blue.value))
        return _Setting(style, self._height - matrix.f, abs(matrix.b) <= abs(matrix.a) / 4)


@lru_cache(maxsize=1024)
def _style(size: float, font_name: bytes, colour: tuple[int, int, int]) -> Style:
    return Style(round(size, 1), bool(BOLD_FONT.search(font_name)), bool(ITALIC_FONT.search(font_name)), colour)


def _line(runs: list[_Run], page: int) -> Line | None:
    lettered = [run for run in runs if run.text[0].isalnum()] or runs
    lengths: dict[Style, int] = {}
    for run in lettered:
        lengths[run.style] = lengths.get(run.style, 0) + len(run.text)
    style = max(lengths, key=lengths.__getitem__)
    # A long marker must not outweigh the short number that it follows.
    style = style if lengths[style] > 3 else max(lengths)
    baseline = next(run.baseline for run in lettered if run.style == style)
    raised = baseline - RAISED_BY * style.size

    def is_marker(run: _Run, previous: _Run) -> bool:
        is_power = run.text in ("2", "3") and METRES.fullmatch(previous.text)
        return run.style.size < 0.9 * style.size and bool(RAISED_MARKER.fullmatch(run.text)) and not is_power

    words: list[Word] = []
    previous, spaced = runs[0], True
    for run in runs:
        # PDFium puts a line break round every raised or lowered run ("21st"), so trust the gap there.
        if run.spaced and (run.baseline == previous.baseline or run.left - previous.right > 0.1 * style.size):
            spaced = True
        if not (run.baseline < raised and is_marker(run, previous)):
            if spaced:
                words.append(Word(run.text, run.left, run.right))
            else:
                words[-1] = Word(words[-1].text + run.text, words[-1].left, run.right)
            spaced = False
        previous = run
    words = [word if word.text.isascii() else word._replace(text=_normalised(word.text)) for word in words]
    words = [word for word in words if word.text]
    first = runs[0]
    is_footnote = first.text[0] in SUPERSCRIPTS or (first.baseline < raised and is_marker(first, first))
    mixed = len({(other.bold, other.italic) for other in lengths if other.size >= 0.9 * style.size}) > 1
    return line_of(words, page, baseline, style, mixed, is_footnote) if words else None


def _normalised(word: str) -> str:
    word = SYMBOL_BULLET.sub("•", SUPERSCRIPT_MARKER.sub("", word))
    return "".join(unicodedata.normalize("NFKC", word).split())
