"""Lines of text with their position and type style, as a text layer or OCR gives them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

# PDFium's stand-in for a hyphen at a line's end; it gives no line break after it.
END_HYPHEN = "\x02"
SIZE_TOLERANCE = 0.6
LINE_SPACING = 1.65
# In multiples of the type size.
COLUMN_GAP = 1.5
LIST_MARKER = re.compile(r"[•▪●◦■➢►✓o*–-]|\(?(?:\w{1,2}|[ivx]{3,4})[.)]")


class Style(NamedTuple):
    size: float
    bold: bool
    italic: bool
    colour: tuple[int, int, int] = (0, 0, 0)


class Word(NamedTuple):
    text: str
    left: float
    right: float


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Positions are in points from the page's top left."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    style: Style
    mixed: bool
    """Bold or italic in part only, as in prose; headings and captions keep one style."""
    is_footnote: bool
    words: list[Word] = field(repr=False)
    gaps: list[float] = field(repr=False)
    """The width of each space, in multiples of the type size."""

    @property
    def is_spread(self) -> bool:
        """Whether it has gaps as wide as those between columns, other than the tab after a list marker."""
        if max(self.gaps, default=0) <= COLUMN_GAP:
            return False
        return max(self.gaps[1:], default=0) > COLUMN_GAP or not LIST_MARKER.fullmatch(self.words[0].text)

    def is_underlined_by(self, left: float, bottom: float) -> bool:
        """Whether a rule that starts there underlines some of it."""
        return 0 <= bottom - self.baseline < 0.35 * self.style.size and self.left - 2 < left < self.right

    def stands_over(self, other: "Line") -> bool:
        """Whether `other` is where the next line of a paragraph would be."""
        step = other.baseline - self.baseline
        return other.page == self.page and 0 < step < LINE_SPACING * self.style.size


def line_of(
    words: list[Word], page: int, baseline: float, style: Style, mixed: bool = False, is_footnote: bool = False
) -> Line:
    size = style.size or 1
    gaps = [(following.left - word.right) / size for word, following in pairwise(words)]
    text = " ".join([word.text for word in words])
    return Line(text, page, words[0].left, words[-1].right, baseline, style, mixed, is_footnote, words, gaps)
