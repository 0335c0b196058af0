"""OCR's words as lines, with the size and weight of their type estimated from the image."""

import re
from collections.abc import Iterator
from statistics import mean, median

from tasks.parse.lines import END_HYPHEN, Line, Style, Word, line_of
from tasks.parse.ocr.image import PageImage
from tasks.parse.ocr.tesseract import SeenWord

# Shares of the type size.
ASCENT, X_HEIGHT, DESCENT = 0.73, 0.53, 0.2
ASCENDER = re.compile(r"[A-Z\dbdfhikl]")
DESCENDER = re.compile(r"[gjpqy()\[\]]")
PUNCTUATED = re.compile(r"[,;/Q]")
# Estimates this near to the body's size are taken to be it.
SAME_SIZE = 0.07
BOLDER = 1.28
# Under this mean confidence a line is a pattern in a picture, or a logo.
LEAST_CONFIDENCE = 45
# In points.
CAPTION_DEPTH, LEAST_GUTTER = 36, 10
BULLETS = ("e", "«", "*", "¢", "°", "+", "®", "©")


def typeset_lines(seen: list[list[SeenWord]], image: PageImage, page: int) -> Iterator[Line]:
    legible = [words for words in _with_captions_apart(seen, image) if _is_legible(words)]
    sizes = [_size(words) / image.scale for words in legible]
    weights = [
        median(image.stroke_width(word.box) for word in words) / size
        for words, size in zip(legible, sizes, strict=True)
    ]
    body_size, body_weight = (
        median([value for value, words in zip(values, legible, strict=True) for _ in words] or [0])
        for values in (sizes, weights)
    )
    for words, size, weight in zip(legible, sizes, weights, strict=True):
        # Few words give a rough estimate.
        is_body = abs(size - body_size) < SAME_SIZE * body_size * (2 if len(words) < 3 else 1)
        style = Style(round(2 * (body_size if is_body else size)) / 2, weight > BOLDER * body_weight, False)
        baseline = median(word.box.bottom - DESCENT * size * image.scale * _descends(word) for word in words)
        yield line_of(_words(words, image), page, baseline / image.scale, style)


def _with_captions_apart(seen: list[list[SeenWord]], image: PageImage) -> list[list[SeenWord]]:
    """Tesseract joins a photo's caption to the lines of prose beside it."""
    lines, captions = [], []
    for words in seen:
        boxes = [image.in_points(word.box) for word in words]
        under = [
            any(photo.holds((box.left + box.right) / 2, box.top - CAPTION_DEPTH) for photo in image.graphics.pictures)
            for box in boxes
        ]
        cut = next((index for index, is_under in enumerate(under) if is_under != under[0]), 0)
        if cut and boxes[cut].left - boxes[cut - 1].right > LEAST_GUTTER:
            lines.append(words[cut:] if under[0] else words[:cut])
            captions.append(words[:cut] if under[0] else words[cut:])
        else:
            lines.append(words)
    return lines + captions


def _is_legible(words: list[SeenWord]) -> bool:
    has_text = any(character.isalnum() for word in words for character in word.text)
    return has_text and mean(word.confidence for word in words) >= LEAST_CONFIDENCE


def _descends(word: SeenWord) -> bool:
    return bool(DESCENDER.search(word.text))


def _size(words: list[SeenWord]) -> float:
    plain = [word for word in words if ASCENDER.search(word.text) and not PUNCTUATED.search(word.text)]
    return median(
        max(word.box.height, 1)
        / ((ASCENT if ASCENDER.search(word.text) else X_HEIGHT) + DESCENT * _descends(word) + 0.13 * ("," in word.text))
        for word in plain or words
    )


def _words(seen: list[SeenWord], image: PageImage) -> list[Word]:
    words = [Word(word.text, word.box.left / image.scale, word.box.right / image.scale) for word in seen]
    if words[0].text in BULLETS and len(words) > 1:
        words[0] = words[0]._replace(text="•")
    words[-1] = words[-1]._replace(text=re.sub(r"(?<=[^\W\d])-$", END_HYPHEN, words[-1].text))
    return words
