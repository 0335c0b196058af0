"""The text of charts that are drawn, not pasted in as pictures. Their axes and legends line up like a table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from tasks.parse.lines import Line

TICK = re.compile(r"\d[\d,. ]{0,12}[%k]?")
LEAST_TICKS = 4
# How far a legend and the other axis's labels stand from the plot, in multiples of the type size.
REACH = 5


def chart_lines(lines: list[Line]) -> set[Line]:
    """All that stands beside an upright axis. `lines` are a page's, without its paragraphs and ruled tables."""
    found: set[Line] = set()
    for axis in _axes(lines):
        reach = REACH * axis[0].style.size
        beside = [line for line in lines if axis[0].baseline - reach < line.baseline < axis[-1].baseline + reach]
        baselines = {round(line.baseline) for line in beside if line.right < axis[0].left}
        # A column of a table may count down to zero too, but it has labels to its left.
        if 2 * sum(round(tick.baseline) in baselines for tick in axis) < len(axis):
            found.update(line for line in beside if line.right > axis[0].left - reach)
    return found


def _axes(lines: list[Line]) -> Iterator[list[Line]]:
    """Numbers under each other that count down to zero in equal steps."""
    by_edge: defaultdict[int, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.baseline):
        if TICK.fullmatch(line.text):
            edge = round(line.right)
            by_edge[next((near for near in range(edge - 2, edge + 3) if near in by_edge), edge)].append(line)
    for ticks in by_edge.values():
        start = 0
        values = [int(re.sub(r"\D", "", tick.text)) for tick in ticks]
        for index, (upper, lower) in enumerate(pairwise(values)):
            if upper <= lower or upper - lower != values[start] - values[start + 1]:
                start = index if upper > lower else index + 1
            elif lower == 0 and index + 2 - start >= LEAST_TICKS:
                yield ticks[start : index + 2]
