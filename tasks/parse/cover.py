"""Read the facts on a report's cover. Staff names and addresses there are never taken."""

import re
from collections.abc import Iterator
from datetime import date

from tasks.dates import first_date
from tasks.documents import APPEAL_CODE, find_appeal_code
from tasks.hazards import hazards_in
from tasks.lexicon import layout_pattern
from tasks.parse.lines import END_HYPHEN, Line
from tasks.parse.tables.grid import Grid
from tasks.records import Cell, Cover, Paragraph
from tasks.vocabulary import Kind, Template

GLIDE = re.compile(r"\b[A-Z]{2}-(?:19|20)\d\d-\d{6}(?:-[A-Z]{3})?\b")
MOST_VALUE_LINES = 4
TITLE_SIZE = 14
LONGEST_TITLE = 70
KINDS_BY_PRECEDENCE: tuple[Kind, ...] = ("final", "update", "plan")


def read_cover(lines: list[Line], grids: list[Grid], description: list[Line], template: Template | None) -> Cover:
    """`lines` are those before the description, which in GO's template opens with the event's date."""
    cells = list(_cells(lines, grids))
    text = "\n".join(cell.text for cell in cells).replace(END_HYPHEN, "-")
    opening = "\n".join(line.text for line in description[:4])
    glide = GLIDE.search(re.sub(r"\s?[-–‐]\s?", "-", text))
    return Cover(
        appeal_code=find_appeal_code(text),
        kind=_kind(lines),
        published=_bulletin_date(text) if template == "bulletin" else _date(text, "published"),
        disaster_date=_date(text, "disaster_date") or _date(opening, "disaster_date"),
        glide=glide.group() if glide else None,
        affected=_affected(text, cells),
        title=_title(lines),
        targeted=cell["value"] if (cell := _cell(text, "targeted")) else None,
    )


def _cells(lines: list[Line], grids: list[Grid]) -> Iterator[Cell]:
    """The lines, but for a ruled table its cells, each closed by an empty line so that no value runs into the next."""
    on_cover = set(lines)
    grid_of = {line: i for i, grid in enumerate(grids) if on_cover.issuperset(grid.lines) for line in grid.lines}
    waiting = dict(enumerate(grids))
    for line in lines:
        if line not in grid_of:
            yield Cell(line.text, line.page)
        elif grid := waiting.pop(grid_of[line], None):
            cells = dict.fromkeys(cell for row in grid.rows for cell in row)
            yield from (Cell(f"{cell.text}\n", cell.page) for cell in cells if cell.text)


def _cell(text: str, label: str) -> re.Match[str] | None:
    """A label and its value, which stands beside it or under it and runs up to the next label."""
    next_label = rf"(?<!\w)(?=[A-Z])(?i:{layout_pattern('label_start')})[^:]{{0,90}}:|\n(?=[A-Z])[^:\n]{{1,40}}:\s"
    label_pattern = layout_pattern(label).replace(" ", r"\s+")
    line = rf"(?:(?!{next_label})[^\n])*"
    value = rf"{line}(?:(?!{next_label})\n(?!\n){line}){{0,{MOST_VALUE_LINES - 1}}}"
    gap = rf" ?(?::|(?=\n)) ?(?:(?!{next_label})\n)*"
    return re.search(rf"(?<!\w)(?=[A-Z])(?P<label>(?i:{label_pattern})){gap}(?P<value>{value})", text)


def _date(text: str, label: str) -> date | None:
    cell = _cell(text, label)
    return first_date(" ".join(cell["value"].splitlines()[:1])) if cell else None


def _bulletin_date(text: str) -> date | None:
    """Before 2014 the date of issue has no label: it stands on a line of its own near the code."""
    code = APPEAL_CODE.search(text)
    nearby = text[code.end() :].splitlines()[1:5] if code else []
    return next((day for line in nearby if len(line) < 20 and (day := first_date(line))), None)


def _affected(text: str, cells: list[Cell]) -> Paragraph | None:
    cell = _cell(text, "affected")
    if not cell:
        return None
    pages = [part.page for part in cells for _ in part.text.split("\n")]
    page = pages[text.count("\n", 0, cell.start())]
    return Paragraph(" ".join(f"{cell['label']}: {cell['value']}".split()), ((0, page),))


def _title(lines: list[Line]) -> str | None:
    """The largest short line of the first page that names a hazard."""
    named = [line for line in lines if line.page == 1 and len(line.text) < LONGEST_TITLE and any(hazards_in(line.text))]
    return max(named, key=lambda line: line.style.size).text if named else None


def _kind(lines: list[Line]) -> Kind | None:
    """From the title or, where the banner is a picture, from the first page's short lines."""
    first_page = [line for line in lines if line.page == 1]
    titles = [line.text for line in first_page if line.style.size >= TITLE_SIZE]
    short_lines = [line.text for line in first_page if len(line.text) < LONGEST_TITLE and ":" not in line.text]
    for candidates in (titles, short_lines):
        for kind in KINDS_BY_PRECEDENCE:
            if re.search(layout_pattern(f"{kind}_title"), " ".join(candidates), re.I):
                return kind
    return None
