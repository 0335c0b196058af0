"""Keep a section's running text, without captions, chart labels and subheadings, as paragraphs."""

import re
from collections.abc import Iterator
from itertools import groupby

from tasks.lexicon import layout_pattern
from tasks.parse.lines import END_HYPHEN, LINE_SPACING, SIZE_TOLERANCE, Line
from tasks.parse.page import Page
from tasks.parse.plain_text import FINISHED, LABEL_AND_VALUE, NEW_ITEM, runs_on
from tasks.parse.section import body_size, is_subheading
from tasks.records import Paragraph

LONGEST_CAPTION = 4
CAPTION_DEPTH = 22
MOST_LABEL_WORDS = 5
WIDEST_INDENT = 40
BROKEN_WORD = re.compile(rf"(?<!\w)(\w*){END_HYPHEN}\s*(\w*)")


def prose_paragraphs(lines: list[Line], pages: list[Page]) -> list[Paragraph]:
    """`lines` are a section's, without its tables and what stands in the margins."""
    body = body_size(line for line in lines if not line.is_footnote)
    edges = {round(line.left) for line in lines if len(line.words) > MOST_LABEL_WORDS}
    kept: list[Line] = []
    for block in _blocks(lines):
        is_prose = _is_prose(block, body, pages[block[0].page - 1]) and not _is_stray(block, edges)
        if is_prose or (kept and _ends_sentence(kept[-1], block)):
            kept += block
    hyphen = _hyphen_mender(" ".join(line.text for line in kept))
    return [_paragraph(group, hyphen) for group in _paragraph_lines(kept)]


def _ends_sentence(last: Line, block: list[Line]) -> bool:
    """The rest of a sentence is prose wherever it stands: under a photo, or alone at the top of a page."""
    first = block[0]
    is_open = not FINISHED.search(last.text[-8:]) and runs_on(last.text, first.text)
    is_alike = last.style[:3] == first.style[:3] and not first.is_footnote
    is_caption = re.search(layout_pattern("caption"), " ".join(line.text for line in block), re.I)
    return is_open and is_alike and bool(FINISHED.search(block[-1].text[-8:])) and not is_caption


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines in one type, each right under the last."""
    block: list[Line] = []
    for line in lines:
        if block and not (block[-1].stands_over(line) and _same_type(block[-1], line)):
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
    is_sentence = bool(FINISHED.search(text[-8:])) or bool(NEW_ITEM.match(text))
    if not is_sentence and (all(line.is_spread for line in block) or _is_on_picture(block, page)):
        return False  # a chart's labels or legend
    if len(block) > LONGEST_CAPTION:
        return size > body - SIZE_TOLERANCE or not _is_under_picture(block, page)
    if re.search(layout_pattern("caption"), text, re.I) or is_subheading(text):
        return False
    if size > body + SIZE_TOLERANCE and (first.style.bold or text.endswith("?")):
        return False
    set_apart = _is_emphasised(first) or abs(size - body) > SIZE_TOLERANCE
    if _is_under_picture(block, page):
        return not set_apart and (is_sentence or text[0].islower() or len(block) > 2)
    if len(block) == 1 and page.in_margin(first) and not is_sentence:
        # The lone first or last line of a paragraph fills the page's width; a header does not.
        return not set_apart and first.right - first.left > page.height / 2
    if size < body - SIZE_TOLERANCE:
        return is_sentence and len(block) > 1 and first.baseline < 0.8 * page.height
    return not set_apart or is_sentence or (size <= body + SIZE_TOLERANCE and bool(re.search(r"\d", text)))


def _is_stray(block: list[Line], edges: set[int]) -> bool:
    """A few words that start where no paragraph does, as the labels round a pie chart or on a drawn map."""
    first = block[0]
    is_short = len(block) <= 2 and all(len(line.words) <= MOST_LABEL_WORDS for line in block)
    if not is_short or FINISHED.search(block[-1].text) or NEW_ITEM.match(first.text):
        return False
    return bool(edges) and edges.isdisjoint(range(round(first.left) - WIDEST_INDENT, round(first.left) + 3))


def _is_on_picture(block: list[Line], page: Page) -> bool:
    """Short lines on a map or chart. A picture as large as the page is its background."""
    return all(len(line.words) <= MOST_LABEL_WORDS for line in block) and any(
        picture.height < 0.7 * page.height
        and all(picture.holds(line.left, line.baseline) and line.right < picture.right for line in block)
        for picture in page.graphics.pictures
    )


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
    return Paragraph(text.replace(END_HYPHEN, "-"), tuple(page_starts))
