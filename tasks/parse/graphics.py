"""Where a page has pictures, rules and shaded bands."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

RULE_THICKNESS = 2.5
SHORTEST_RULE = 6
SMALLEST_PICTURE = 25
TALLEST_BAND = 40
# A path of more segments than this is a map's outline, not a table's grid.
MOST_SEGMENTS = 400


class Box(NamedTuple):
    """In points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True, slots=True)
class Graphics:
    pictures: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    bands: list[Box] = field(default_factory=list)
    """Shading of about one line's height, as behind a heading."""


def page_graphics(page: pypdfium2.PdfPage, height: float) -> Graphics:
    graphics = Graphics()
    kinds = (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM)
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    page_handle = page.raw
    for index in range(pdfium.FPDFPage_CountObjects(page_handle)):
        handle = pdfium.FPDFPage_GetObject(page_handle, index)
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind not in kinds or not pdfium.FPDFPageObj_GetBounds(handle, left, bottom, right, top):
            continue
        box = Box(left.value, height - top.value, right.value, height - bottom.value)
        thickness, length = sorted((box.width, box.height))
        if length < SHORTEST_RULE:
            continue
        if thickness <= RULE_THICKNESS:
            graphics.rules.append(box)
        elif kind != pdfium.FPDF_PAGEOBJ_PATH:
            if thickness > SMALLEST_PICTURE:
                graphics.pictures.append(box)
        elif pdfium.FPDFPath_GetDrawMode(handle, filled, stroked):
            if stroked.value:
                graphics.rules.extend(_strokes(handle, height))
            if filled.value and box.height < min(box.width, TALLEST_BAND) and not _is_white(handle):
                graphics.bands.append(box)
    return graphics


def _is_white(path: Any) -> bool:
    rgba = [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFPageObj_GetFillColor(path, *rgba)
    return min(part.value for part in rgba[:3]) > 250


def _strokes(path: Any, height: float) -> Iterator[Box]:
    """The level and upright lines of a path: some writers draw a table's cell, or its whole grid, as one."""
    count = pdfium.FPDFPath_CountSegments(path)
    if count > MOST_SEGMENTS:
        return
    matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPageObj_GetMatrix(path, matrix)
    last_x = last_y = 0.0
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        next_x = matrix.a * x.value + matrix.c * y.value + matrix.e
        next_y = height - (matrix.b * x.value + matrix.d * y.value + matrix.f)
        box = Box(min(last_x, next_x), min(last_y, next_y), max(last_x, next_x), max(last_y, next_y))
        is_straight = min(box.width, box.height) < 0.5 and max(box.width, box.height) >= SHORTEST_RULE
        if is_straight and pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO:
            yield box
        last_x, last_y = next_x, next_y
