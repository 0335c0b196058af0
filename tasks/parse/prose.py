"""Keep a section's running text, without captions, footnotes, headers and tables, as paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tasks.lexicon import layout_pattern
from tasks.parse.lines import END_HYPHEN, Line
from tasks.parse.page import Page
from tasks.parse.plain_text import FINISHED, LABEL_AND_VALUE, NEW_ITEM, runs_on
from tasks.parse.section import MARGIN, SIZE_TOLERANCE, body_size, is_subheading
from tasks.records import Paragraph

LONGEST_CAPTION = 4
CAPTION_DEPTH = 22
LINE_SPACING = 1.65
PAGE_NUMBER = re.compile(
    r"(?:p ?a ?g ?e|p[aá]gina)?[ |]*\d{1,3}(?: ?(?:/|of|de|sur) ?\d{1,3})?(?: \| p ?a ?g ?e)?", re.I
)
BROKEN_WORD = re.compile(rf"(\w*){END_HYPHEN}\s*(\w*)")


def prose_paragraphs(lines: list[Line], pages: list[Page]) -> list[Paragraph]:
    lines = [line for line in lines if line.text and not pages[line.page - 1].in_table(line)]
    body = body_size(line for line in lines if not line.is_footnote)
    seen = pages[: max((line.page for line in lines), default=0)]
    running = _running_lines(seen)
    lines = [line for line in lines if line not in running]
    blocks = [block for block in _blocks(lines) if _is_prose(block, body, pages[block[0].page - 1])]
    kept = [line for block in blocks for line in block]
    hyphen = _hyphen_mender(" ".join(line.text for line in kept))
    return [_paragraph(group, hyphen) for group in _paragraph_lines(kept)]


def _in_margin(line: Line, page: Page) -> bool:
    return not MARGIN < line.baseline / page.height < 1 - MARGIN


def _running_lines(pages: list[Page]) -> set[Line]:
    """Page numbers, and whatever stands in the same place in the margins of two pages."""
    in_margins = [line for page in pages for line in page.lines if _in_margin(line, page)]
    keys = [(re.sub(r"\d+", "", line.text), round(line.baseline)) for line in in_margins]
    counts = Counter(keys)
    return {
        line for line, key in zip(in_margins, keys, strict=True) if counts[key] > 1 or PAGE_NUMBER.fullmatch(line.text)
    }


def _is_next_line(line: Line, following: Line) -> bool:
    step = following.baseline - line.baseline
    return following.page == line.page and 0 < step < LINE_SPACING * line.style.size


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines in one type, each right under the last."""
    block: list[Line] = []
    for line in lines:
        if block and not (_is_next_line(block[-1], line) and _same_type(block[-1], line)):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _same_type(line: Line, following: Line) -> bool:
    if abs(line.style.size - following.style.size) > SIZE_TOLERANCE:
        return False
    return _is_emphasised(line) == _is_emphasised(following) or runs_on(line.text, following.text)


def _is_emphasised(line: Line) -> bool:
    return (line.style.bold or line.style.italic) and not line.mixed


def _is_prose(block: list[Line], body: float, page: Page) -> bool:
    first, size = block[0], block[0].style.size
    text = " ".join(line.text for line in block)
    if first.is_footnote or size < 0.85 * body or not any(map(str.isalpha, text)):
        return False
    if len(block) > LONGEST_CAPTION:
        return True
    if re.search(layout_pattern("caption"), text, re.I) or is_subheading(text):
        return False
    is_sentence = bool(FINISHED.search(text[-8:])) or bool(NEW_ITEM.match(text))
    set_apart = _is_emphasised(first) or abs(size - body) > SIZE_TOLERANCE
    if _is_under_picture(block, page):
        return not set_apart and (is_sentence or text[0].islower() or len(block) > 2)
    if len(block) == 1 and _in_margin(first, page) and not is_sentence:
        # The lone first or last line of a paragraph fills the page's width; a header does not.
        return not set_apart and first.right - first.left > page.height / 2
    if size < body - SIZE_TOLERANCE:
        return is_sentence and len(block) > 1 and first.baseline / page.height < 0.8
    return not set_apart or is_sentence or (size <= body + SIZE_TOLERANCE and bool(re.search(r"\d", text)))


def _is_under_picture(block: list[Line], page: Page) -> bool:
    left, right = min(line.left for line in block), max(line.right for line in block)
    return any(
        -5 < block[0].baseline - picture.bottom < CAPTION_DEPTH
        and picture.left - 20 < left
        and right < picture.right + 20
        for picture in page.graphics.pictures
    )


def _paragraph_lines(lines: list[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        if group and _starts_paragraph(group, line):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _starts_paragraph(paragraph: list[Line], following: Line) -> bool:
    line = paragraph[-1]
    goes_on = line.text.endswith(END_HYPHEN) or runs_on(line.text, following.text)
    if NEW_ITEM.match(following.text) or following.text.startswith("o "):
        return not (goes_on and following.text.lstrip("(")[0].isdigit())
    if goes_on:
        return False
    step = following.baseline - line.baseline if line.page == following.page else 0
    if step > 1.15 * LINE_SPACING * line.style.size or LABEL_AND_VALUE.match(line.text):
        return True
    # The margin is taken from the neighbouring lines, because text narrows beside a photo.
    margin = min(neighbour.right for neighbour in [*paragraph[-2:-1], following])
    next_word_width = (len(following.text.split()[0]) + 3) * 0.6 * line.style.size
    return line.right + next_word_width < margin


def _hyphen_mender(text: str) -> dict[tuple[str, str], str]:
    """What to put at each hyphen that ends a line: nothing in "af-fected", the hyphen in "south-east"."""
    known = set(re.findall(r"[\w-]+", text.lower()))
    breaks = BROKEN_WORD.findall(text)
    # Word processors break lines only at real hyphens; GO's exporter also breaks words.
    breaks_words = any((head + tail).lower() in known for head, tail in breaks if tail.islower())
    return {
        (head, tail): "" if breaks_words and tail.islower() and f"{head}-{tail}".lower() not in known else "-"
        for head, tail in breaks
    }


def _paragraph(lines: list[Line], hyphens: dict[tuple[str, str], str]) -> Paragraph:
    text, page_starts = "", []
    for page, on_page in groupby(lines, key=lambda line: line.page):
        page_starts.append((len(text), page))
        joined = " ".join([text, *(line.text for line in on_page)]).strip()
        text = BROKEN_WORD.sub(lambda word: hyphens.get((word[1], word[2]), "-").join(word.groups()), joined)
    return Paragraph(text, tuple(page_starts))
