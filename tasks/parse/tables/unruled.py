"""Tables that only their alignment shows: rows of numbers in columns, under a header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from tasks.lexicon import fold, layout_pattern, words_of_any_language
from tasks.parse.charts import chart_lines
from tasks.parse.lines import END_HYPHEN, LIST_MARKER, Line, Word
from tasks.parse.tables.grid import NUMERIC, Grid
from tasks.records import Cell

# Distances are in multiples of the type size.
CELL_GAP = 0.8
WIDEST_ROW_STEP = 3.4
WRAPPED_STEP = 1.35
MOST_HEADER_LINES = 5
MOST_LINES_BETWEEN_ROWS = 3
MOST_COLUMNS = 30
MOST_LABEL_WORDS = 10
LEAST_WORDS_OF_PARAGRAPH = 14

COUNT = re.compile(r"(?!(?:19|20)\d\d$)\d[\d,]*")
COUNTED = re.compile(r"(?!(?:19|20)\d\d )\d[\d,]* [a-z]{3}|[^:\d]{3,40}: \d[\d,]*$")

Span = tuple[float, float]


@dataclass(slots=True)
class _Level:
    """All that stands on one baseline."""

    lines: list[Line]
    pieces: list[Word]

    @property
    def baseline(self) -> float:
        return self.lines[0].baseline

    @property
    def size(self) -> float:
        return self.lines[0].style.size

    @property
    def has_values(self) -> bool:
        is_key_figure = len(self.pieces) == 2 and COUNT.fullmatch(self.pieces[0].text)
        return bool(is_key_figure) or any(_is_value(p.text) or COUNTED.match(p.text) for p in self.pieces[1:])


def unruled_grids(lines: list[Line]) -> Iterator[Grid]:
    running = running_text(lines)
    loose = [line for line in lines if line not in running and not line.is_footnote]
    if chart := chart_lines(loose):
        # One cell without text: it holds no figure, and keeps the chart's labels out of the prose.
        yield Grid([[Cell("", loose[0].page)]], [0], [line for line in loose if line in chart])
    levels = _levels([line for line in loose if line not in chart])
    free = 0
    for first, last in _bodies(levels, sorted(running, key=lambda line: line.baseline)):
        first = max(first, free)
        columns = _columns([level for level in levels[first : last + 1] if level.has_values])
        if not 2 <= len(columns) <= MOST_COLUMNS:
            continue
        last += last + 1 < len(levels) and _is_wrapped(levels[last], levels[last + 1], columns)
        header = _header(levels[max(free, first - MOST_HEADER_LINES) : first + 1], columns)
        if first == last and not header and last + 1 < len(levels):
            last += _labels_key_figures(levels[last], levels[last + 1])
        body = levels[first : last + 1]
        rows = [*_header_rows(header, columns), *_body_rows(body, columns)]
        middles = [(left + right) / 2 for left, right in columns]
        if len(rows) > 1 or max(gap for line in body[0].lines for gap in [0, *line.gaps]) > 4:
            yield Grid(rows, middles, [line for level in [*header, *body] for line in level.lines])
            free = last + 1


def running_text(lines: list[Line]) -> set[Line]:
    """The lines of paragraphs, with those that justification beside a photo has spread like a table's row."""
    blocks: list[list[Line]] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else None
        if last and last.stands_over(line) and line.left < last.right and _is_even(last) and _is_even(line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return {line for block in blocks if _is_paragraph(block) for line in block}


def _is_even(line: Line) -> bool:
    gaps = line.gaps[1:] if LIST_MARKER.fullmatch(line.words[0].text) else line.gaps
    return max(gaps, default=0) <= max(CELL_GAP, 2.2 * min(gaps, default=0))


def _is_paragraph(block: list[Line]) -> bool:
    if len(block) == 1:
        return len(block[0].words) > MOST_LABEL_WORDS and _is_even(block[0]) and not _is_mostly_numbers(block)
    runs_on = any(line.text[0].islower() or len(line.words) > MOST_LABEL_WORDS for line in block)
    is_long = sum(len(line.words) for line in block) >= LEAST_WORDS_OF_PARAGRAPH
    return runs_on and is_long and not _is_mostly_numbers(block)


def _is_mostly_numbers(block: list[Line]) -> bool:
    spread = [line for line in block if max(line.gaps, default=0) > CELL_GAP and _is_value(line.words[-1].text)]
    return 2 * len(spread) > len(block)


def _is_value(text: str) -> bool:
    is_word = any(fold(text) in words_of_any_language("tables", name) for name in ("blank", "zero"))
    return is_word or bool(NUMERIC.fullmatch(text))


def _levels(lines: list[Line]) -> list[_Level]:
    levels: list[_Level] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not levels or line.baseline - levels[-1].baseline > 0.35 * line.style.size:
            levels.append(_Level([], []))
        levels[-1].lines.append(line)
        levels[-1].pieces += _pieces(line)
    for level in levels:
        level.pieces.sort(key=lambda piece: piece.left)
        if len(level.pieces) == 2 and LIST_MARKER.fullmatch(level.pieces[0].text):
            marker, item = level.pieces
            level.pieces = [Word(f"{marker.text} {item.text}", marker.left, item.right)]
    return levels


def _pieces(line: Line) -> list[Word]:
    starts = [0, *(index + 1 for index, gap in enumerate(line.gaps) if gap > CELL_GAP), len(line.words)]
    return [_joined(line.words[start:end]) for start, end in pairwise(starts)]


def _joined(words: list[Word]) -> Word:
    return Word(" ".join(word.text for word in words).replace(END_HYPHEN, "-"), words[0].left, words[-1].right)


def _bodies(levels: list[_Level], running: list[Line]) -> Iterator[tuple[int, int]]:
    """The first and last level of each run of rows with values."""
    first = last = None
    passed = 0
    for index, level in enumerate(levels):
        is_parted = False
        while passed < len(running) and running[passed].baseline < level.baseline:
            line, passed = running[passed], passed + 1
            is_parted = is_parted or (line.left < level.pieces[-1].right and level.pieces[0].left < line.right)
        if first is not None and last is not None:
            is_far = level.baseline - levels[index - 1].baseline > WIDEST_ROW_STEP * level.size
            is_new = _is_caption(level) or (len(level.pieces) != len(levels[last].pieces) and _is_header(level))
            if is_parted or is_far or is_new or index - last > MOST_LINES_BETWEEN_ROWS + 1:
                yield first, last
                first = last = None
        if level.has_values and not _is_caption(level):
            first, last = index if first is None else first, index
    if first is not None and last is not None:
        yield first, last


def _is_caption(level: _Level) -> bool:
    return bool(re.search(layout_pattern("caption"), level.lines[0].text, re.I)) and level.lines[0].text[0] != "<"


def _is_header(level: _Level) -> bool:
    return len(level.pieces) > 1 and not level.has_values and level.lines[0].style.bold


def _columns(levels: list[_Level]) -> list[Span]:
    """The stretches of the page's width that the rows' text covers."""
    columns: list[Span] = []
    for left, right in sorted((piece.left, piece.right) for level in levels for piece in level.pieces):
        if columns and left < columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns


def _covered(piece: Word, columns: list[Span]) -> list[int]:
    """The columns that it stands over, or else the nearest."""
    distances = [max(left - piece.right, piece.left - right) for left, right in columns]
    return [index for index, distance in enumerate(distances) if distance < 0] or [distances.index(min(distances))]


def _is_wrapped(level: _Level, following: _Level, columns: list[Span]) -> bool:
    """Whether `following` holds the second lines of the cells above it."""
    is_close = following.baseline - level.baseline < WRAPPED_STEP * level.size
    fits = all(len(_covered(piece, columns)) == 1 for piece in following.pieces)
    return is_close and fits and not following.has_values and not following.pieces[0].text[0].isupper()


def _labels_key_figures(level: _Level, following: _Level) -> bool:
    is_close = following.baseline - level.baseline < WIDEST_ROW_STEP * following.size
    return is_close and len(following.pieces) == len(level.pieces) and _is_value(level.pieces[0].text)


def _header(levels: list[_Level], columns: list[Span]) -> list[_Level]:
    """The levels above the last of `levels` that name the columns."""
    header: list[_Level] = []
    for below, level in pairwise(reversed(levels)):
        step = (below.baseline - level.baseline) / level.size
        if step > WIDEST_ROW_STEP or _is_caption(level):
            break
        if len(level.pieces) == 1:
            covered = _covered(level.pieces[0], columns)
            is_cell = len(covered) == 1 and step < WRAPPED_STEP
            if level.pieces[0].text.endswith((".", ":")) or (0 in covered and not is_cell):
                break
        header.insert(0, level)
    return header


def _header_rows(header: list[_Level], columns: list[Span]) -> Iterator[list[Cell]]:
    """One row for the lines of wrapped cells, and one for each level whose cells stand over several columns."""
    groups: list[list[_Level]] = []
    for level in header:
        if groups and all(_is_in_row(piece, level, groups[-1], columns) for piece in level.pieces):
            groups[-1].append(level)
        else:
            groups.append([level])
    rows = [_row(group, columns) for group in groups]
    for index, row in enumerate(rows):
        yield _widened(row, rows[index + 1], groups[index], columns) if index + 1 < len(rows) else row


def _is_in_row(piece: Word, level: _Level, row: list[_Level], columns: list[Span]) -> bool:
    """Whether all that `row` has over the piece is the earlier lines of its own cell."""
    own = set(_covered(piece, columns))
    above = [(upper, other) for upper in row for other in upper.pieces if own.intersection(_covered(other, columns))]
    if not above:
        return True
    upper, other = above[-1]
    shifts = other.left - piece.left, other.right - piece.right
    is_aligned = min(map(abs, (*shifts, sum(shifts) / 2))) < level.size / 2
    return is_aligned and level.baseline - upper.baseline < WRAPPED_STEP * level.size


def _widened(row: list[Cell], below: list[Cell], levels: list[_Level], columns: list[Span]) -> list[Cell]:
    """Spread an upper header over the sub-headers that it does not quite reach, be it centred or flush."""
    pieces = [piece for piece in levels[0].pieces if any(below[index].text for index in _covered(piece, columns))]
    is_flush_left = all(any(abs(piece.left - left) < 1 for left, _ in columns) for piece in pieces)
    is_flush_right = all(any(abs(piece.right - right) < 1 for _, right in columns) for piece in pieces)
    widened = list(row)
    for index, (left, right) in enumerate(columns):
        if index and not row[index].text and below[index].text:
            if is_flush_left or is_flush_right:
                reaching = [piece for piece in pieces if (piece.left < left) == is_flush_left]
            else:
                reaching = [piece for piece in pieces if _is_centred(piece, index, columns)]
            if reaching:
                nearest = min(reaching, key=lambda piece: abs(piece.left + piece.right - left - right))
                widened[index] = row[_covered(nearest, columns)[0]]
    return widened


def _is_centred(piece: Word, index: int, columns: list[Span]) -> bool:
    """Whether some run of value columns that ends at `index` has the piece over its middle."""
    middles = [(left + right) / 2 for left, right in columns]
    pitch = (middles[-1] - middles[1]) / max(len(middles) - 2, 1)
    centre = (piece.left + piece.right) / 2
    return any(abs((middles[index] + other) / 2 - centre) < 0.4 * pitch for other in middles[1:])


def _body_rows(body: list[_Level], columns: list[Span]) -> list[list[Cell]]:
    groups: list[list[_Level]] = []
    for level, following in zip(body, [*body[1:], None], strict=True):
        above = groups[-1][-1] if groups else None
        step = level.baseline - above.baseline if above else float("inf")
        # A label's second line is nearer to its own row than to the next, or else starts in lower case.
        is_nearer = step < WRAPPED_STEP * level.size and following and step + 1 < following.baseline - level.baseline
        awaits_values = above and not any(part.has_values for part in groups[-1]) and step < WRAPPED_STEP * level.size
        if above and (awaits_values or _is_wrapped(above, level, columns) or (is_nearer and not level.has_values)):
            groups[-1].append(level)
        else:
            groups.append([level])
    return [_row(group, columns) for group in groups]


def _row(levels: list[_Level], columns: list[Span]) -> list[Cell]:
    texts: dict[int, list[str]] = {}
    owners = list(range(len(columns)))
    for level in levels:
        for piece in level.pieces:
            first, *others = _covered(piece, columns)
            texts.setdefault(owners[first], []).append(piece.text)
            for other in others:
                owners[other] = other if other in texts else owners[first]
    cells = [Cell("\n".join(texts.get(index, [])), levels[0].lines[0].page) for index in range(len(columns))]
    return [cells[owner] for owner in owners]
