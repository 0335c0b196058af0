"""The order of a page's lines by position: downwards, and where prose is set in two columns, the left one first."""

from collections.abc import Iterator

from tasks.parse.lines import Line

# The page, the top of the stretch of one or two columns, the column, the baseline.
Place = tuple[int, float, int, float]
LEAST_FULL_LINES = 4
FULL_LINE = 0.33


def reading_places(lines: list[Line], width: float) -> dict[Line, Place]:
    places = {line: (line.page, line.baseline, 0, line.baseline) for line in lines}
    for stretch in _stretches_with_a_gutter(lines, width / 2):
        left, right = ([line for line in stretch if (line.left > width / 2) == side] for side in (False, True))
        if _is_column(left, width) and _is_column(right, width):
            for column, members in enumerate((left, right)):
                places.update({line: (line.page, stretch[0].baseline, column, line.baseline) for line in members})
    return places


def _stretches_with_a_gutter(lines: list[Line], middle: float) -> Iterator[list[Line]]:
    stretch: list[Line] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if line.left < middle < line.right:
            yield stretch
            stretch = []
        else:
            stretch.append(line)
    yield stretch


def _is_column(lines: list[Line], width: float) -> bool:
    """Prose, as against a caption beside it or the labelled cells of a cover."""
    full = [line for line in lines if line.right - line.left > FULL_LINE * width and line.text[0].islower()]
    return len(full) >= LEAST_FULL_LINES and 4 * sum(":" in line.text for line in lines) < len(lines)
