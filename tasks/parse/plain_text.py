"""Plain text is the description itself; only its line breaks need reading."""

import re
import unicodedata
from collections.abc import Iterator

from tasks.lexicon import fold, words_of_any_language
from tasks.records import Paragraph, ParsedReport

WIDEST_WRAP = 160
# In text saved from a terminal. Its digits would be read as a count.
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
NEW_ITEM = re.compile(r"\s*(?:[•▪●◦■➢►✓]|[-–*]\s|\(?\d{1,2}[.)]\s)")
FINISHED = re.compile(r"[.!?:;][\"”’)\]]*\s*$")
LABEL_AND_VALUE = re.compile(r"[^:]{1,50}:\s*[\d,. ]+\s*$")


def parse_text(text: str) -> ParsedReport:
    text = unicodedata.normalize("NFC", COLOUR_CODE.sub("", text))
    paragraphs = (" ".join(text[start:end].split()) for start, end in paragraph_spans(text))
    return ParsedReport([Paragraph(paragraph) for paragraph in paragraphs])


def runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that a sentence goes on in the following line."""
    last_word = fold(line.split()[-1])
    dangling = last_word.endswith((",", "-")) or last_word in words_of_any_language("sentences", "function_words")
    return dangling or following.lstrip()[0].islower()


def paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each paragraph, joining lines that were only wrapped."""
    lines = [line for line in re.finditer(r"[^\r\n]+", text) if line.group().strip()]
    width = max((len(line.group()) for line in lines), default=0)
    start = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        start = line.start() if start is None else start
        adjacent = following and text[line.end() : following.start()] in ("\n", "\r\n", "\r")
        if not (following and adjacent and _is_wrapped(line.group(), following.group(), width)):
            yield start, line.end()
            start = None


def _is_wrapped(line: str, following: str, width: int) -> bool:
    if NEW_ITEM.match(following) or LABEL_AND_VALUE.match(line):
        return False
    full = 40 <= width <= WIDEST_WRAP and len(line) + 1 + len(following.split()[0]) > 0.8 * width
    # After a full stop the sentence splitter decides, since it knows "approx." from a sentence's end.
    return line.rstrip().endswith(".") or runs_on(line, following) or (full and not FINISHED.search(line[-8:]))
