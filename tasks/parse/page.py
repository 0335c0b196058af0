"""A PDF page whose lines and graphics are read only when they are asked for."""

import re
from functools import cached_property

import pypdfium2

from tasks.parse.graphics import Graphics, page_graphics
from tasks.parse.lines import Line, page_lines


class Page:
    def __init__(self, pdf: pypdfium2.PdfDocument, number: int) -> None:
        self._pdf = pdf
        self.number = number

    @cached_property
    def _page(self) -> pypdfium2.PdfPage:
        return self._pdf[self.number - 1]

    @cached_property
    def _text_page(self) -> pypdfium2.PdfTextPage:
        return self._page.get_textpage()

    @cached_property
    def height(self) -> float:
        return float(self._page.get_bbox()[3])

    @cached_property
    def bare_text(self) -> str:
        """Much cheaper than `lines`."""
        return re.sub(r"[ \xa0]{2,}|\xa0", " ", self._text_page.get_text_range())

    @cached_property
    def lines(self) -> list[Line]:
        return page_lines(self._text_page, self.height, self.number)

    @cached_property
    def graphics(self) -> Graphics:
        return page_graphics(self._page, self.height)

    def in_table(self, line: Line) -> bool:
        middle = (line.left + line.right) / 2
        return line.is_table_row or any(box.holds(middle, line.baseline) for box in self.graphics.tables)
