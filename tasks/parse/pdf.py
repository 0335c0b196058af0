"""A PDF's description, tables and cover, reading no further than the description's end."""

from dataclasses import replace

import pypdfium2
import pypdfium2.raw as pdfium

from tasks.errors import UnreadableReportError
from tasks.limits import MAX_PAGES, MAX_TEXT_CHARACTERS, TOO_LONG, is_pdf
from tasks.parse.cover import read_cover
from tasks.parse.margins import footnote_lines, running_lines
from tasks.parse.ocr.scan import ScannedPage, with_scans_read
from tasks.parse.page import Page
from tasks.parse.prose import prose_paragraphs
from tasks.parse.section import Section, find_section
from tasks.parse.tables.joined import section_tables
from tasks.records import ParsedReport

COVER_PAGES = 2


def parse_pdf(data: bytes) -> ParsedReport:
    if not is_pdf(data):
        raise UnreadableReportError("the file is not a PDF" if data else "the file is empty")
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            return _parse_document(pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableReportError("the PDF is encrypted and needs a password") from error
        raise UnreadableReportError("the PDF is corrupt or cut short, and cannot be opened") from error


def _parse_document(pdf: pypdfium2.PdfDocument) -> ParsedReport:
    if len(pdf) > MAX_PAGES:
        raise UnreadableReportError(f"the PDF has more than the limit of {MAX_PAGES:,} pages")
    pages = [Page(pdf, number + 1) for number in range(len(pdf))]
    if section := find_section(pages):
        return _parse_section(section, pages)
    pages = with_scans_read(pdf, pages)
    scans = [page for page in pages if isinstance(page, ScannedPage)]
    section = find_section(pages) if scans else None
    if not section:
        if scans and not any(page.lines for page in pages):
            raise UnreadableReportError("the PDF is a scan in which OCR found no text", status="no_text")
        return ParsedReport([], read_cover(pages[0].lines, pages[0].ruled_grids, [], None))
    parsed = _parse_section(section, pages)
    return replace(parsed, doubtful_numbers=frozenset(number for page in scans for number in page.doubtful_numbers))


def _parse_section(section: Section, pages: list[Page]) -> ParsedReport:
    if sum(len(line.text) for line in section.lines) > MAX_TEXT_CHARACTERS:
        raise UnreadableReportError(TOO_LONG)
    heading = section.heading
    start = pages[heading.page - 1].place(heading)
    cover_pages = pages[: min(heading.page, COVER_PAGES)]
    cover_lines = [line for page in cover_pages for line in page.lines if page.place(line) < start]
    cover_grids = [grid for page in cover_pages for grid in page.ruled_grids]
    cover = read_cover(cover_lines, cover_grids, section.lines, section.template)

    last_page = max((line.page for line in section.lines), default=heading.page)
    seen = pages[max(heading.page - 2, 0) : last_page]
    in_margins = running_lines(seen).union(*map(footnote_lines, seen[heading.page > 1 :]))
    lines = [line for line in section.lines if line not in in_margins]
    tables, captions = section_tables(lines, pages)
    text = [line for line in lines if line not in captions and not pages[line.page - 1].in_table(line)]
    return ParsedReport(prose_paragraphs(text, pages), cover, section.template, tables)
