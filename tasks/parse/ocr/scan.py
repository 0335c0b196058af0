"""Scanned pages, which OCR makes look like any other to the rest of the parser."""

from functools import cached_property

import pypdfium2

from tasks.errors import UnreadableReportError
from tasks.parse.graphics import Graphics
from tasks.parse.lines import Line
from tasks.parse.ocr.doubt import doubtful_numbers
from tasks.parse.ocr.image import PageImage
from tasks.parse.ocr.tesseract import Tesseract, is_installed
from tasks.parse.ocr.typeset import typeset_lines
from tasks.parse.page import Page
from tasks.parse.section import LAST_STARTING_PAGE

# A page takes seconds, and descriptions start on the first three.
MOST_SCANNED_PAGES = 8
# A scan can still carry a stamp or a page number as text.
LEAST_CHARACTERS_A_PAGE = 25
LONGEST_STAMP = 200
NO_TESSERACT = "the PDF is a scan with no text layer; installing Tesseract (the `tesseract` program) would read it"


class ScannedPage(Page):
    has_exact_type = False

    def __init__(self, pdf: pypdfium2.PdfDocument, number: int, tesseract: Tesseract) -> None:
        super().__init__(pdf, number)
        self._tesseract = tesseract
        self.doubtful_numbers: set[tuple[int, str]] = set()
        """Filled when the page is read."""

    @cached_property
    def height(self) -> float:
        return float(self._page.get_height())

    @cached_property
    def bare_text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def lines(self) -> list[Line]:
        return self._read[0]

    @cached_property
    def graphics(self) -> Graphics:
        return self._read[1]

    @cached_property
    def _read(self) -> tuple[list[Line], Graphics]:
        image = PageImage(self._page)
        seen = [] if image.is_blank else self._tesseract.read_lines(image.as_pgm(), round(72 * image.scale))
        self.doubtful_numbers = {(self.number, number) for words in seen for number in doubtful_numbers(words)}
        return list(typeset_lines(seen, image, self.number)), image.graphics


def with_scans_read(pdf: pypdfium2.PdfDocument, pages: list[Page]) -> list[Page]:
    """The first pages with OCR standing in for a missing text layer, or all as they are if none is missing."""
    first = pages[:MOST_SCANNED_PAGES]
    scanned = {page.number for page in first if _is_scanned(page)}
    # A photo on a page of its own does not make a scan of the report.
    if 2 * len(scanned) < len(first):
        if all(len(page.bare_text.strip()) < LEAST_CHARACTERS_A_PAGE for page in pages[:LAST_STARTING_PAGE]):
            raise UnreadableReportError("the PDF has no text: its pages are blank", status="no_text")
        return pages
    if not is_installed():
        raise UnreadableReportError(NO_TESSERACT, status="no_text")
    tesseract = Tesseract()
    return [ScannedPage(pdf, page.number, tesseract) if page.number in scanned else page for page in first]


def _is_scanned(page: Page) -> bool:
    characters = len(page.bare_text.strip())
    if characters < LEAST_CHARACTERS_A_PAGE:
        return not page.is_empty
    return characters < LONGEST_STAMP and any(picture.height > 0.8 * page.height for picture in page.graphics.pictures)
