"""Tables whose cells are drawn."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pdfplumber import table

from tasks.parse.graphics import Box
from tasks.parse.lines import END_HYPHEN, Line
from tasks.parse.tables.grid import NUMERIC, Grid
from tasks.records import Cell

TOLERANCE = 3
# More than these make a map or a chart, and finding cells takes more than linear time.
MOST_RULES = 5_000
MOST_EDGES = 200
MOST_CROSSINGS = 1_600
LEAST_WORDS_OF_PROSE = 25


def ruled_grids(rules: list[Box], lines: list[Line]) -> Iterator[Grid]:
    for boxes in _tables(rules):
        if grid := _grid(boxes, lines):
            yield grid


def _tables(rules: list[Box]) -> Iterator[list[Box]]:
    if len(rules) > MOST_RULES or sum(rule.height > rule.width for rule in rules) < 3:
        return
    # pdfplumber's table finder, given PDFium's rules: opening the page in pdfplumber costs ten times more.
    edges = table.merge_edges([_edge(rule) for rule in rules], TOLERANCE, TOLERANCE, TOLERANCE, TOLERANCE)
    crossings = table.edges_to_intersections(edges, TOLERANCE, TOLERANCE) if len(edges) <= MOST_EDGES else {}
    if len(crossings) <= MOST_CROSSINGS:
        for cells in table.cells_to_tables(table.intersections_to_cells(crossings)):
            yield [Box(*cell) for cell in cells]


def _edge(rule: Box) -> dict[str, Any]:
    left, top, right, bottom = rule
    horizontal = right - left > bottom - top
    if horizontal:
        top = bottom = (top + bottom) / 2
    else:
        left = right = (left + right) / 2
    return {
        "orientation": "h" if horizontal else "v",
        "x0": left,
        "x1": right,
        "top": top,
        "doctop": top,
        "bottom": bottom,
        "width": right - left,
        "height": bottom - top,
    }


def _grid(boxes: list[Box], lines: list[Line]) -> Grid | None:
    lefts, tops = sorted({box.left for box in boxes}), sorted({box.top for box in boxes})
    if len(lefts) == 1:
        return None  # a frame round prose
    slots = {
        (row, column): box
        for box in boxes
        for row in range(bisect_left(tops, box.top), bisect_left(tops, box.bottom))
        for column in range(bisect_left(lefts, box.left), bisect_left(lefts, box.right))
    }
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    contents: defaultdict[Box, dict[Line, list[str]]] = defaultdict(dict)
    inside = [
        line for line in lines if tops[0] < _middle(line) < bottom and lefts[0] < line.right and line.left < right
    ]
    for line in inside:
        row = bisect_right(tops, _middle(line)) - 1
        for word in line.words:
            middle = (word.left + word.right) / 2
            if middle < right and (box := slots.get((row, bisect_right(lefts, middle) - 1))):
                contents[box].setdefault(line, []).append(word.text)
    if not contents:
        return None
    cells = {box: Cell(_text(contents.get(box, {})), inside[0].page) for box in boxes}
    if _holds_prose(list(cells.values())):
        return None
    rows = [
        [
            cells[slots[row, column]] if (row, column) in slots else Cell("", inside[0].page)
            for column in range(len(lefts))
        ]
        for row in range(len(tops))
    ]
    middles = [(start + end) / 2 for start, end in zip(lefts, [*lefts[1:], right], strict=True)]
    return Grid([part for row in rows for part in _unstacked(row)], middles, inside)


def _middle(line: Line) -> float:
    return line.baseline - line.style.size / 3


def _text(lines: dict[Line, list[str]]) -> str:
    text = "\n".join(" ".join(lines[line]) for line in sorted(lines, key=lambda line: round(line.baseline)))
    return text.replace(f"{END_HYPHEN}\n", "-").replace(END_HYPHEN, "-")


def _holds_prose(cells: list[Cell]) -> bool:
    """Authors set a paragraph beside a photo by putting both in a table."""
    texts = [cell.text for cell in cells if cell.text]
    return len(cells) <= 3 and any(len(text.split()) >= LEAST_WORDS_OF_PROSE and "." in text for text in texts)


def _unstacked(row: list[Cell]) -> list[list[Cell]]:
    """Where no rules part the rows, each cell holds a whole column."""
    stacks = [cell.text.split("\n") for cell in row]
    height = max(map(len, stacks))
    is_even = all(len(stack) == height or stack == [""] for stack in stacks)
    if height > 1 and is_even and any(all(map(NUMERIC.fullmatch, stack[height > 2 :])) for stack in stacks):
        page = row[0].page
        return [[Cell(stack[min(index, len(stack) - 1)], page) for stack in stacks] for index in range(height)]
    return [row]
