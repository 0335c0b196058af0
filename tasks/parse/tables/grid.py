"""A table as it stands on one page."""

import re
from dataclasses import dataclass

from tasks.parse.lines import Line
from tasks.records import Cell

# Digits with at most a qualifier, a unit or a share beside them: "1,200", "~35", "950 HH", "12 (4%)".
NUMERIC = re.compile(r"(?:[^\W\d]{1,9}\.? |[~<>≥±$€£] ?)?\d[\d.,'’ /–-]*(?:[%+*]|[^\W\d]+\.?)?(?: \([^()]{1,24}\))?")


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[list[Cell]]
    middles: list[float]
    """Of its columns."""
    lines: list[Line]

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def top(self) -> float:
        return min(line.baseline for line in self.lines)

    @property
    def bottom(self) -> float:
        return max(line.baseline for line in self.lines)
