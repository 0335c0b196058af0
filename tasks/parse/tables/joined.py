"""A section's tables, each with its caption, and whole where a page break splits it."""

import re
from collections import defaultdict

from tasks.lexicon import layout_pattern
from tasks.parse.lines import Line
from tasks.parse.page import Page
from tasks.parse.plain_text import FINISHED, NEW_ITEM
from tasks.parse.tables.grid import Grid
from tasks.records import Table

# In multiples of the type size, from baseline to baseline.
CAPTION_REACH = 4.5
LONGEST_CAPTION = 2
COLUMN_SHIFT = 25


def section_tables(lines: list[Line], pages: list[Page]) -> tuple[list[Table], set[Line]]:
    """The tables among `lines`, which are without headers and footnotes, and the lines of their captions."""
    in_section = set(lines)
    loose: defaultdict[int, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.baseline):
        if not pages[line.page - 1].in_table(line):
            loose[line.page].append(line)
    grids = [
        grid
        for number in sorted({line.page for line in lines})
        for grid in sorted(pages[number - 1].grids, key=lambda grid: grid.top)
        if 2 * len(in_section.intersection(grid.lines)) > len(grid.lines)
        and not _may_be_chance(grid, pages[number - 1])
    ]
    tables: list[Table] = []
    captions: set[Line] = set()
    for previous, grid in zip([None, *grids], grids, strict=False):
        if previous and _continues(previous, grid, loose):
            tables[-1].rows.extend(grid.rows)
        else:
            caption = _caption(grid, loose[grid.page])
            captions.update(caption)
            tables.append(Table(" ".join(line.text for line in caption), list(grid.rows)))
    return tables, captions


def _may_be_chance(grid: Grid, page: Page) -> bool:
    """OCR garbles a chart's axis past knowing, and then its legend and top tick look like a small table."""
    return not page.has_exact_type and len(grid.rows) < 3 and grid not in page.ruled_grids


def _continues(previous: Grid, grid: Grid, loose: dict[int, list[Line]]) -> bool:
    if grid.page != previous.page + 1 or len(grid.middles) != len(previous.middles):
        return False
    bottom, top = previous.bottom, grid.top
    between = [
        *(line for line in loose[previous.page] if line.baseline > bottom),
        *(line for line in loose[grid.page] if line.baseline < top),
    ]
    is_aligned = all(abs(a - b) < COLUMN_SHIFT for a, b in zip(previous.middles[1:], grid.middles[1:], strict=True))
    return is_aligned and all(re.search(layout_pattern("continued"), line.text, re.I) for line in between)


def _caption(grid: Grid, loose: list[Line]) -> list[Line]:
    """The short block right above the table, unless it is a sentence; or else a numbered caption right below."""
    top, bottom = grid.top, grid.bottom
    left, right = min(line.left for line in grid.lines), max(line.right for line in grid.lines)
    near = [line for line in loose if line.left < right and left < line.right]
    above = [line for line in near if line.baseline < top]
    if above and top - above[-1].baseline < CAPTION_REACH * above[-1].style.size:
        block = [above.pop()]
        while above and above[-1].stands_over(block[0]) and above[-1].style == block[0].style:
            block.insert(0, above.pop())
        is_sentence = (
            FINISHED.search(block[-1].text[-8:]) or NEW_ITEM.match(block[0].text) or block[0].text[0].islower()
        )
        is_plain_title = len(block) == 1 and not re.search(r"\d", block[0].text)
        is_title = block[0].style.bold or block[0].style.italic or is_plain_title
        if len(block) <= LONGEST_CAPTION and (_is_numbered(block[0]) or (is_title and not is_sentence)):
            return block
    below = next((line for line in near if line.baseline > bottom), None)
    is_close = below and below.baseline - bottom < CAPTION_REACH / 2 * below.style.size
    return [below] if below and is_close and _is_numbered(below) else []


def _is_numbered(line: Line) -> bool:
    return bool(re.match(layout_pattern("table_caption"), line.text, re.I))
