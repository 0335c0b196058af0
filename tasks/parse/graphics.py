"""Where a page has pictures and ruled tables, whose text is not prose."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from pdfplumber import table

RULE_THICKNESS = 2.5
SHORTEST_RULE = 6
TOLERANCE = 3
# More rules than this make a map or a chart, and finding cells takes quadratic time.
MOST_RULES = 200


class Box(NamedTuple):
    """In points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(frozen=True, slots=True)
class Graphics:
    pictures: list[Box]
    tables: list[Box]


def page_graphics(page: pypdfium2.PdfPage, height: float) -> Graphics:
    pictures, rules = [], []
    kinds = (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM)
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        handle = pdfium.FPDFPage_GetObject(page.raw, index)
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind not in kinds:
            continue
        left, bottom, right, top = pypdfium2.PdfObject(handle, page=page).get_bounds()
        box = Box(left, height - top, right, height - bottom)
        thickness, length = sorted((right - left, top - bottom))
        if thickness <= RULE_THICKNESS and length >= SHORTEST_RULE:
            rules.append(box)
        elif kind != pdfium.FPDF_PAGEOBJ_PATH and thickness > 10 * RULE_THICKNESS:
            pictures.append(box)
    return Graphics(pictures, _ruled_tables(rules))


def _ruled_tables(rules: list[Box]) -> list[Box]:
    # pdfplumber's table finder, given PDFium's rules: opening the page in pdfplumber costs ten times more.
    edges = table.merge_edges([_edge(rule) for rule in rules], TOLERANCE, TOLERANCE, TOLERANCE, TOLERANCE)
    if len(edges) > MOST_RULES:
        return []
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, TOLERANCE, TOLERANCE))
    boxes = []
    for grid in table.cells_to_tables(cells):
        lefts, tops, rights, bottoms = zip(*grid, strict=True)
        # A single column is a frame round prose.
        if len(set(lefts)) > 1:
            boxes.append(Box(min(lefts), min(tops), max(rights), max(bottoms)))
    return boxes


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
