"""Numbers that OCR may have misread. They give no figure, since a wrong number is worse than none."""

import re
from collections.abc import Iterator

from tasks.parse.ocr.tesseract import SeenWord
from tasks.records import Figure

SURE_CONFIDENCE = 85
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# Digits with a letter or stray mark among them ("1O5", "l2"), or with a raised footnote marker read as a quote.
GARBLED = re.compile(r"\d[^\d\s.,/:–-]+\d|\d[OoIl|?!'’\"”*°®]+\W*$|^[OoIlS|][.,]?\d")


def doubtful_numbers(words: list[SeenWord]) -> Iterator[str]:
    for word in words:
        if word.confidence < SURE_CONFIDENCE or GARBLED.search(word.text):
            yield from NUMBER.findall(word.text)


def is_misread(figure: Figure, doubtful: frozenset[tuple[int, str]]) -> bool:
    """Whether the figure may rest on one of a report's `doubtful` numbers, which are given by page and digits."""
    numbers = NUMBER.findall(figure.quote, figure.char_start, figure.char_end) if doubtful else []
    return any((figure.page, number) in doubtful for number in numbers)
