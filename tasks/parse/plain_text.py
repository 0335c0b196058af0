"""Plain text is the description itself; only its line breaks need reading."""

import re
from collections.abc import Iterator

WIDEST_WRAP = 160
NEW_ITEM = re.compile(r"\s*(?:[•▪●◦■➢►✓]|[-–*]\s|\(?\d{1,2}[.)]\s)")
FINISHED = re.compile(r"[.!?:;][\"”’)\]]*\s*$")
LABEL_AND_VALUE = re.compile(r"[^:]{1,50}:\s*[\d,. ]+\s*$")


def paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each paragraph, joining lines that were only wrapped."""
    lines = list(re.finditer(r"[^\r\n]*\S[^\r\n]*|[^\r\n]+", text))
    lines = [line for line in lines if line.group().strip()]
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
    last_word = line.split()[-1]
    full = 40 <= width <= WIDEST_WRAP and len(line) + 1 + len(following.split()[0]) > 0.8 * width
    if FINISHED.search(line[-8:]):
        return last_word.endswith(".") and (full or following.lstrip()[0].islower())
    dangling = last_word.endswith(",") or (last_word.islower() and len(last_word) <= 3)
    return full or dangling or following.lstrip()[0].islower()
