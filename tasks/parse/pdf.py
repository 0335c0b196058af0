"""A PDF's description and cover, reading no further than the description's end."""

import pypdfium2
import pypdfium2.raw as pdfium

from tasks.errors import UnreadableReportError
from tasks.limits import is_pdf
from tasks.parse.cover import read_cover
from tasks.parse.page import Page
from tasks.parse.prose import prose_paragraphs
from tasks.parse.section import LAST_STARTING_PAGE, find_section
from tasks.records import ParsedReport

COVER_PAGES = 2
# A scan can still carry a stamp or a page number as text.
LEAST_CHARACTERS_A_PAGE = 25


def parse_pdf(data: bytes) -> ParsedReport:
    if not is_pdf(data):
        raise UnreadableReportError("the file is not a PDF" if data else "the file is empty")
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            return _parse_pages([Page(pdf, number + 1) for number in range(len(pdf))])
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableReportError("the PDF is encrypted and needs a password") from error
        raise UnreadableReportError("the PDF is corrupt or cut short, and cannot be opened") from error


def _parse_pages(pages: list[Page]) -> ParsedReport:
    section = find_section(pages)
    if not section:
        searched = pages[:LAST_STARTING_PAGE]
        if all(len(page.bare_text.strip()) < LEAST_CHARACTERS_A_PAGE for page in searched):
            raise UnreadableReportError("the PDF has no text layer; it is probably a scan", status="no_text")
        return ParsedReport([], read_cover(pages[0].lines, [], None))
    heading = section.heading
    cover_lines = [
        line
        for page in pages[: min(heading.page, COVER_PAGES)]
        for line in page.lines
        if (line.page, line.baseline) < (heading.page, heading.baseline)
    ]
    cover = read_cover(cover_lines, section.lines, section.template)
    return ParsedReport(prose_paragraphs(section.lines, pages), cover, section.template)
