"""Find where the disaster description starts and ends."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from tasks.lexicon import layout_pattern
from tasks.parse.lines import Line
from tasks.parse.page import Page
from tasks.vocabulary import Template

LAST_STARTING_PAGE = 12
MOST_PAGES = 10
LONGEST_HEADING = 90
SIZE_TOLERANCE = 0.6
MARGIN = 0.08
NUMBERING = r"(?:(?:[A-Z]|\d{1,2}|[IVX]{1,4})(?:\.?\d{1,2})?\s?[.):-]?\s*)?"
STARTS: dict[str, Template] = {"go_start": "go", "epoa_start": "epoa", "bulletin_start": "bulletin"}
# Some reports go straight from the chapter's heading into the description.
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
    for starts in (STARTS, CHAPTER_STARTS):
        for page in pages[:LAST_STARTING_PAGE]:
            for name, template in starts.items():
                if heading := _find_heading(page, _heading(name)):
                    following = pages[page.number - 1 :][:MOST_PAGES]
                    lines = [*_run_in_text(heading, _heading(name)), *_lines_under(heading, following)]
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
    return next((line for line in page.lines if pattern.match(line.text) and not _is_lower(line)), None)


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
    for page in pages:
        below = [line for line in page.lines if _place(line) > _place(heading)]
        lines += below
        body = body_size(line for line in lines if not line.is_footnote)
        for line in sorted(below, key=_place):
            if _heading("end").match(line.text) and not _is_lower(line) and not line.text.endswith("."):
                return _above(line, lines)
            if _has_rank(line, heading, page):
                if line.style.size > body + SIZE_TOLERANCE:
                    return _above(line, lines)
                # At the size of the text, bold alone does not tell a heading from a subheading.
                lookalike = lookalike or (line if line.style.bold else None)
    return _above(lookalike, lines) if lookalike else lines


def _has_rank(line: Line, heading: Line, page: Page) -> bool:
    return (
        line.style.size > heading.style.size - SIZE_TOLERANCE / 2
        and (line.style.bold or not heading.style.bold or line.style.size > heading.style.size + 1)
        and not line.mixed
        and 3 < len(line.text) <= LONGEST_HEADING
        and not _is_lower(line)
        and not line.text.endswith((".", ","))
        and not re.search(rf"\d\d|{layout_pattern('caption')}", line.text, re.I)
        and not is_subheading(line.text)
        and not any(_heading(name).match(line.text) for name in STARTS)
        and line.left < heading.left + 60
        and MARGIN / 2 < line.baseline / page.height < 1 - MARGIN / 2
        and not page.in_table(line)
    )


def _above(end: Line, lines: list[Line]) -> list[Line]:
    return [line for line in lines if _place(line) < _place(end)]


def _place(line: Line) -> tuple[int, float]:
    # By position, not by drawing order: text boxes are drawn before or after the whole page.
    return line.page, line.baseline
