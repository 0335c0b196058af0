"""A PDF page whose lines, graphics and tables are read only when they are asked for."""

import re
from functools import cached_property

import pypdfium2
import pypdfium2.raw as pdfium

from tasks.parse.columns import Place, reading_places
from tasks.parse.graphics import Graphics, page_graphics
from tasks.parse.lines import Line
from tasks.parse.tables.grid import Grid
from tasks.parse.tables.ruled import ruled_grids
from tasks.parse.tables.unruled import unruled_grids
from tasks.parse.text_layer import page_lines

MARGIN = 0.08


class Page:
    has_exact_type = True
    """Whether the size and weight of its type are known, and not estimated."""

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
    def width(self) -> float:
        return float(self._page.get_width())

    @property
    def is_empty(self) -> bool:
        return not pdfium.FPDFPage_CountObjects(self._page.raw)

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

    @cached_property
    def ruled_grids(self) -> list[Grid]:
        return list(ruled_grids(self.graphics.rules, self.lines))

    @cached_property
    def grids(self) -> list[Grid]:
        taken = {line for grid in self.ruled_grids for line in grid.lines}
        return [*self.ruled_grids, *unruled_grids([line for line in self.lines if line not in taken])]

    @cached_property
    def _table_lines(self) -> set[Line]:
        return {line for grid in self.grids for line in grid.lines}

    @cached_property
    def _places(self) -> dict[Line, Place]:
        return reading_places(self.lines, self.width)

    def in_table(self, line: Line) -> bool:
        return line in self._table_lines

    def in_margin(self, line: Line, margin: float = MARGIN) -> bool:
        return not margin < line.baseline / (self.height or 1) < 1 - margin

    def place(self, line: Line) -> Place:
        """A key that sorts lines by position, not by drawing order: text boxes are drawn before or after the page."""
        return self._places[line]
