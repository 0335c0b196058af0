"""Find where the disaster description starts and ends."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from tasks.documents import find_appeal_code
from tasks.lexicon import layout_pattern
from tasks.parse.lines import SIZE_TOLERANCE, Line
from tasks.parse.page import MARGIN, Page
from tasks.vocabulary import Template

LAST_STARTING_PAGE = 12
MOST_PAGES = 10
LONGEST_HEADING = 90
DARKEST_COLOUR = 60
NUMBERING = r"(?:(?:[A-Z]|\d{1,2}|[IVX]{1,4})(?:\.?\d{1,2})?\s?[.):-]?\s*)?"
NUMBERED = re.compile(r"(?:[A-Z]\.?\d{1,2}|\d{1,2}\.\d{1,2})\b")
CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\d+$")
STARTS: dict[str, Template] = {"go_start": "go", "epoa_start": "epoa", "bulletin_start": "bulletin"}
# Some reports go straight from the chapter's heading into the description. Other agencies use its words too.
CHAPTER_STARTS: dict[str, Template] = {"epoa_chapter": "epoa"}


@dataclass(frozen=True, slots=True)
class Section:
    template: Template
    heading: Line
    lines: list[Line]


@cache
def _heading(name: str) -> re.Pattern[str]:
    """A heading on a line of its own, or run in before a colon."""
    words = layout_pattern(name)
    return re.compile(rf"^ *{NUMBERING}{words}(?:[ .\d]*\r?$| ?:\s*(?P<rest>.*))", re.I | re.M)


def find_section(pages: list[Page]) -> Section | None:
    is_ifrc_report = bool(pages) and find_appeal_code(pages[0].bare_text)
    for starts in (STARTS, CHAPTER_STARTS) if is_ifrc_report else (STARTS,):
        for page in pages[:LAST_STARTING_PAGE]:
            for name, template in starts.items():
                if heading := _find_heading(page, _heading(name)):
                    lines = [*_run_in_text(heading, _heading(name)), *_lines_under(heading, pages)]
                    return Section(template, heading, lines)
    return None


def body_size(lines: Iterable[Line]) -> float:
    """The type size of most of the running text."""
    sizes: defaultdict[float, float] = defaultdict(float)
    for line in lines:
        # Squared, so that many short cells or chart labels do not outweigh a few full lines.
        sizes[line.style.size] += (line.right - line.left) ** 2 if any(map(str.isalpha, line.text)) else 0
    return max(sizes, key=sizes.__getitem__, default=0)


def is_subheading(text: str) -> bool:
    """One of the fixed questions inside GO's description."""
    return bool(_heading("subheading").fullmatch(text))


def _find_heading(page: Page, pattern: re.Pattern[str]) -> Line | None:
    # The cover's lines are needed anyway; other pages are laid out only if their bare text has the words.
    if page.number > 1 and not pattern.search(page.bare_text):
        return None
    named = (line for line in page.lines if pattern.match(line.text) and not _is_lower(line))
    return next((line for line in named if not CONTENTS_ENTRY.search(line.text)), None)


def _is_lower(line: Line) -> bool:
    """A paragraph may happen to end on a heading's words, but not with its capital."""
    return line.text[:1].islower()


def _run_in_text(heading: Line, pattern: re.Pattern[str]) -> list[Line]:
    match = pattern.match(heading.text)
    return [replace(heading, text=match["rest"], mixed=True)] if match and match["rest"] else []


def _lines_under(heading: Line, pages: list[Page]) -> list[Line]:
    """The lines down to a listed closing heading, or else to the next heading of the same rank."""
    lines: list[Line] = []
    lookalike = None
    first_page = pages[heading.page - 1]
    for page in pages[heading.page - 1 :][:MOST_PAGES]:
        below = [line for line in page.lines if page.place(line) > first_page.place(heading)]
        lines += below
        body = body_size(line for line in lines if not line.is_footnote)
        for line in sorted(below, key=page.place):
            if _is_listed_end(line, page):
                return _above(line, lines, pages)
            if _has_rank(line, heading, page) and not _is_running_header(line, pages):
                marks = _marks(heading, first_page)
                is_larger = line.style.size > body + SIZE_TOLERANCE
                is_above_rank = line.style.size > heading.style.size + SIZE_TOLERANCE
                is_peer = (is_larger and (is_above_rank or not marks)) or marks & _marks(line, page)
                if is_peer and page.has_exact_type:
                    return _above(line, lines, pages)
                # Bold alone does not tell a heading from a subheading.
                emphasis = _emphasis(heading, first_page)
                if not lookalike and (is_larger or is_peer or (emphasis and emphasis <= _emphasis(line, page))):
                    lookalike = line
    return _above(lookalike, lines, pages) if lookalike else lines


def _is_listed_end(line: Line, page: Page) -> bool:
    if not _heading("end").match(line.text) or _is_lower(line):
        return False
    return line.style.bold or not (line.text.endswith(".") or page.in_table(line))


def _has_rank(line: Line, heading: Line, page: Page) -> bool:
    return (
        line.style.size > heading.style.size - SIZE_TOLERANCE / 2
        and (line.style.bold or not heading.style.bold or line.style.size > heading.style.size + 1)
        and not line.mixed
        and 3 < len(line.text) <= LONGEST_HEADING
        and not _is_lower(line)
        and not line.text.endswith((".", ","))
        # A year or "COVID-19" may stand in a heading; a count makes it a key figure.
        and not re.search(rf"(?<![\d-])(?!(?:19|20)\d\d\b)\d\d|{layout_pattern('caption')}", line.text, re.I)
        and any(map(str.isalpha, line.text))
        and not is_subheading(line.text)
        and not any(_heading(name).match(line.text) for name in STARTS)
        and (line.left < heading.left + 60 or page.place(line)[2] > 0)
        and not page.in_margin(line, MARGIN / 2)
        and not page.in_table(line)
    )


def _marks(line: Line, page: Page) -> set[object]:
    """What sets a heading apart besides its type: a colour, shading, or numbering such as "A.1"."""
    marks: set[object] = set()
    if max(line.style.colour) > DARKEST_COLOUR:
        marks.add(line.style.colour)
    if any(band.holds(line.left + 2, line.baseline - 2) for band in page.graphics.bands):
        marks.add("shaded")
    if NUMBERED.match(line.text):
        marks.add("numbered")
    return marks


def _emphasis(line: Line, page: Page) -> set[str]:
    """What headings and subheadings alike may have."""
    is_underlined = any(line.is_underlined_by(rule.left, rule.bottom) for rule in page.graphics.rules)
    kinds = {"bold": line.style.bold, "capitals": line.text.isupper(), "underlined": is_underlined}
    return {kind for kind, has_it in kinds.items() if has_it}


def _is_running_header(line: Line, pages: list[Page]) -> bool:
    if not pages[line.page - 1].in_margin(line):
        return False
    neighbours = (page for page in pages[max(line.page - 2, 0) : line.page + 1] if page.number != line.page)
    return any(
        other.text == line.text and abs(other.baseline - line.baseline) < 3
        for page in neighbours
        for other in page.lines
    )


def _above(end: Line, lines: list[Line], pages: list[Page]) -> list[Line]:
    limit = pages[end.page - 1].place(end)
    return [line for line in lines if pages[line.page - 1].place(line) < limit]
