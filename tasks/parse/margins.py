"""What stands round a page's text: running headers, page numbers and footnotes."""

import re
from collections import defaultdict

from tasks.parse.lines import SIZE_TOLERANCE, Line
from tasks.parse.page import Page
from tasks.parse.plain_text import FINISHED
from tasks.parse.section import body_size

WIDE_MARGIN = 0.14
PAGE_NUMBER = re.compile(
    r"(?:p ?a ?g ?e|p[aá]gina)?[ |–-]*\d{1,3}(?: ?(?:/|of|de|sur) ?\d{1,3})?(?: \| p ?a ?g ?e| [–-])?", re.I
)
NOTE_NUMBER = re.compile(r"(?:\[?\d{1,2}[\].)]?|\*+) ?[^\W\d]")
# Word processors part footnotes from the text by a rule of about two inches.
NOTE_RULE_WIDTHS = (60, 220)
NOTE_RULE_REACH = 22


def running_lines(pages: list[Page]) -> set[Line]:
    """Page numbers, and whatever stands in the same place in the margins of two pages."""
    running: set[Line] = set()
    alike: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for page in pages:
        for line in [*(line for line in page.lines if page.in_margin(line)), *_set_off_at_an_edge(page)]:
            if PAGE_NUMBER.fullmatch(line.text):
                running.add(line)
            elif not page.in_table(line):
                alike[re.sub(r"\d+", "", line.text), round(line.baseline / 3)].append(line)
    return running.union(*(lines for lines in alike.values() if lines[0].page != lines[-1].page))


def _set_off_at_an_edge(page: Page) -> list[Line]:
    """The top and bottom lines of a page with wide margins, if they belong to no paragraph."""
    ordered = sorted(page.lines, key=lambda line: line.baseline)
    if len(ordered) < 2:
        return []
    return [
        line
        for line, upper, lower in ((ordered[0], *ordered[:2]), (ordered[-1], *ordered[-2:]))
        if page.in_margin(line, WIDE_MARGIN) and not upper.stands_over(lower) and not FINISHED.search(line.text[-8:])
    ]


def footnote_lines(page: Page) -> set[Line]:
    """All under the short rule that opens the footnotes, whatever their type size."""
    ordered = sorted(page.lines, key=lambda line: line.baseline)
    shortest, longest = NOTE_RULE_WIDTHS
    short_rules = [rule for rule in page.graphics.rules if shortest < rule.width < longest]
    at_the_foot = [rule for rule in short_rules if rule.top > 0.6 * page.height and rule.left < page.width / 5]
    for rule in sorted(at_the_foot, key=lambda rule: rule.top)[-3:]:
        below = [line for line in ordered if line.baseline > rule.bottom]
        if not below or below[0].baseline - rule.bottom > NOTE_RULE_REACH or page.in_table(below[0]):
            continue
        is_underline = any(line.is_underlined_by(rule.left, rule.bottom) for line in ordered)
        is_smaller = body_size(below) < body_size(ordered[: -len(below)]) - SIZE_TOLERANCE
        if not is_underline and (is_smaller or below[0].is_footnote or NOTE_NUMBER.match(below[0].text)):
            return set(below)
    return set()
