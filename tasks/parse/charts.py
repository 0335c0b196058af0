"""The text of charts that are drawn, not pasted in as pictures. Their axes and legends line up like a table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice

from tasks.parse.lines import Line

TICK = re.compile(r"\d[\d,. ]{0,12}[%k]?")
LEAST_TICKS, MOST_TICKS = 4, 25
MOST_CHARTS = 12
# How far a legend and the other axis's labels stand from the plot, in multiples of the type size.
REACH = 5


def chart_lines(lines: list[Line]) -> set[Line]:
    """All that stands by a chart's axis. `lines` are a page's, without its paragraphs and ruled tables."""
    found: set[Line] = set()
    for axis in islice(_upright_axes(lines), MOST_CHARTS):
        reach = REACH * axis[0].style.size
        beside = [line for line in lines if axis[-1].baseline - reach < line.baseline < axis[0].baseline + reach]
        baselines = {round(line.baseline) for line in beside if line.right < axis[0].left}
        # A column of a table may count down to zero too, but it has labels to its left.
        if 2 * sum(round(tick.baseline) in baselines for tick in axis) < len(axis):
            found.update(line for line in beside if line.right > axis[0].left - reach)
    for tick in islice(_level_axes(lines), MOST_CHARTS):
        top = tick.baseline
        for line in sorted(lines, key=lambda line: -line.baseline):
            if -1 < top - line.baseline < REACH * line.style.size:
                found.add(line)
                top = line.baseline
    return found


def _upright_axes(lines: list[Line]) -> Iterator[list[Line]]:
    """The ticks of each, from the bottom up."""
    by_edge: defaultdict[int, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: -line.baseline):
        if TICK.fullmatch(line.text):
            edge = round(line.right)
            by_edge[next((near for near in range(edge - 2, edge + 3) if near in by_edge), edge)].append(line)
    for ticks in by_edge.values():
        for start in range(len(ticks)):
            if count := _count_ticks([tick.text for tick in ticks[start : start + MOST_TICKS]]):
                yield ticks[start : start + count]


def _level_axes(lines: list[Line]) -> Iterator[Line]:
    """The first line of each row that holds ticks and nothing else."""
    for _, level in groupby(sorted(lines, key=lambda line: line.baseline), key=lambda line: round(line.baseline)):
        row = sorted(level, key=lambda line: line.left)
        words = [word.text for line in row for word in line.words]
        if all(map(TICK.fullmatch, words)) and _count_ticks(words):
            yield row[0]


def _count_ticks(texts: list[str]) -> int:
    """How many of the numbers rise from zero in equal steps, if enough do to make an axis."""
    values = [int(re.sub(r"\D", "", text)) for text in texts]
    if len(values) < LEAST_TICKS or not values[1]:
        return 0
    count = next((index for index, value in enumerate(values) if value != index * values[1]), len(values))
    return count if count >= LEAST_TICKS else 0
