"""A scanned page's pixels: its rules and photos, which are found and wiped before OCR, and the weight of its type."""

from collections.abc import Iterator

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image

from tasks.parse.graphics import RULE_THICKNESS, Box, Graphics

DPI = 300
MOST_PIXELS = 16_000_000
INK = 150
PAPER = 235
# In points. An upright rule is told from a letter's stem by running from one level rule to another.
SHORTEST_LEVEL_RULE = 30
SHORTEST_UPRIGHT_RULE = 9
TILE = 6
SMALLEST_PHOTO = 60
MOST_RULES = 1_000
TILTS = [step / 20 for step in range(-60, 61)]

Mask = NDArray[np.bool_]


class PageImage:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        width, height = page.get_size()
        self.scale: float = min(DPI / 72, (MOST_PIXELS / max(width * height, 1)) ** 0.5)
        self._pixels: NDArray[np.uint8] = np.array(_straightened(page.render(self.scale, grayscale=True).to_pil()))
        photos = self._photos()
        self.graphics = Graphics(
            list(map(self.in_points, photos)), list(map(self.in_points, self._wiped_rules(photos)))
        )

    @property
    def is_blank(self) -> bool:
        return not (self._pixels < INK).any()

    def as_pgm(self) -> bytes:
        height, width = self._pixels.shape
        return b"P5 %d %d 255\n" % (width, height) + self._pixels.tobytes()

    def in_points(self, box: Box) -> Box:
        return Box(*(side / self.scale for side in box))

    def stroke_width(self, box: Box) -> float:
        """The mean length of the runs of ink across a word, in points."""
        pixels = self._pixels[_slices(box)]
        ink = pixels < (int(pixels.min(initial=255)) + int(pixels.max(initial=0))) / 2
        return float(ink.sum() / max((ink[:, 1:] & ~ink[:, :-1]).sum(), 1)) / self.scale

    def _photos(self) -> list[Box]:
        """Large areas with no paper showing and, unlike a shaded table, of many tones."""
        tile = max(round(TILE * self.scale), 1)
        rows, columns = (side // tile for side in self._pixels.shape)
        tiles = self._pixels[: rows * tile, : columns * tile].reshape(rows, tile, columns, tile)
        paper = min(PAPER, float(np.percentile(self._pixels[::8, ::8], 90)) - 20)
        covered = (tiles < paper).mean(axis=(1, 3)) > 0.7
        least = SMALLEST_PHOTO // TILE
        areas = (Box(*(side * tile for side in box)) for box in _bars(covered, least) if box.height >= least)
        return [area for area in areas if _has_many_tones(self._pixels[_slices(area)])]

    def _wiped_rules(self, photos: list[Box]) -> list[Box]:
        ink = self._pixels < INK + 40
        for photo in photos:
            ink[_slices(photo)] = False
            self._pixels[_slices(photo)] = 255
        thickest = RULE_THICKNESS * self.scale
        level = [bar for bar in _bars(ink, round(SHORTEST_LEVEL_RULE * self.scale)) if bar.height <= thickest]
        on_rule = np.zeros_like(ink)
        for rule in level:
            on_rule[_slices(rule, 3)] = True
        turned = (bar for bar in _bars(ink.T, round(SHORTEST_UPRIGHT_RULE * self.scale)) if bar.height <= thickest)
        upright = [
            Box(bar.top, bar.left, bar.bottom, bar.right)
            for bar in turned
            if bar.width > SHORTEST_LEVEL_RULE * self.scale
            or (on_rule[int(bar.left), int(bar.top)] and on_rule[int(bar.right) - 1, int(bar.top)])
        ]
        rules = [*level, *upright][:MOST_RULES]
        for rule in rules:
            self._pixels[_slices(rule, 1)] = 255
        return rules


def _straightened(image: Image.Image) -> Image.Image:
    """Turned to the angle at which the rows of ink are sharpest, since a tilted rule is not found."""
    rows, columns = np.nonzero(np.diff(np.asarray(image)[:, ::8] < INK, axis=0))

    def sharpness(degrees: float) -> float:
        levels = np.round(rows - 8 * columns * np.tan(np.radians(degrees))).astype(int)
        return float(np.square(np.bincount(levels - levels.min(initial=0))).sum())

    tilt = max(sorted(TILTS, key=abs), key=sharpness)
    return image.rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white")


def _slices(box: Box, margin: int = 0) -> tuple[slice, slice]:
    rows = slice(max(int(box.top) - margin, 0), int(box.bottom) + margin)
    return rows, slice(max(int(box.left) - margin, 0), int(box.right) + margin)


def _has_many_tones(pixels: NDArray[np.uint8]) -> bool:
    return bool(np.bincount((pixels[::4, ::4] // 16).ravel()).max() < 0.35 * pixels[::4, ::4].size)


def _bars(mask: Mask, shortest: int) -> Iterator[Box]:
    """The boxes round runs of at least `shortest` set pixels that lie on top of each other."""
    rows, changes = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    rows, starts, ends = rows[::2], changes[::2], changes[1::2]
    long = ends - starts >= shortest
    growing: list[Box] = []
    last_row = 0
    for row, start, end in zip(rows[long].tolist(), starts[long].tolist(), ends[long].tolist(), strict=True):
        if row > last_row:
            yield from (box for box in growing if box.bottom < row)
            growing, last_row = [box for box in growing if box.bottom >= row], row
        touched = [box for box in growing if box.left < end and start < box.right]
        growing = [box for box in growing if box not in touched]
        lefts, tops, rights, _ = zip(Box(start, row, end, row), *touched, strict=True)
        growing.append(Box(min(lefts), min(tops), max(rights), row + 1))
    yield from growing
