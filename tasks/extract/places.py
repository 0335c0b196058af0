"""Place names as written, found by their capitals and the words around them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel import Locale

from tasks.extract.terms import is_known_word
from tasks.lexicon import LANGUAGES, fold, words, words_of_any_language

WORD = re.compile(r"\b[dl]['’]|[^\W\d_]+(?:[-'’][^\W\d_]+)*|\d+|\S")
LONGEST_NAME = 5


class Place(NamedTuple):
    start: int
    end: int
    introduced_at: int | None
    """Where the "in" of "in the district of Ban" starts, if there is one."""


@cache
def _countries() -> frozenset[str]:
    names = (Locale(language).territories.items() for language in LANGUAGES)
    return frozenset(fold(name) for listed in names for code, name in listed if code.isalpha())


def is_country(name: str) -> bool:
    return fold(name) in _countries()


def find_places(sentence: str, language: str) -> Iterator[Place]:
    """Names after a preposition of place, listed after such a name, or before ":", "(" or "District"."""
    tokens = list(WORD.finditer(sentence))
    texts = [*(token.group() for token in tokens), "", ""]
    folded = [fold(text) for text in texts]
    kinds, particles = words(language, "places", "kinds"), words(language, "places", "particles")
    not_places = words_of_any_language("places", "not_places")
    joiners = words(language, "grammar", "and") | {","}

    def is_name(index: int) -> bool:
        text = texts[index]
        if not text[:1].isupper() or text.isupper() or folded[index] in not_places:
            return False
        return not is_known_word(text, language) or (index > 0 and folded[index] in (*kinds, *particles, "new"))

    index, last_end = 0, -2
    while index < len(tokens):
        if not is_name(index):
            index += 1
            continue
        end = index + 1
        while end < index + LONGEST_NAME and (is_name(end) or (folded[end] in particles and is_name(end + 1))):
            end += 1 if is_name(end) else 2
        has_kind = folded[end] in kinds or (folded[end - 1] in kinds and end > index + 1)
        end += folded[end] in kinds
        before = index - 1
        while before > 0 and (folded[before] in kinds or folded[before] in particles or folded[before] == "the"):
            before -= 1
        introduced = before >= 0 and folded[before] in words(language, "grammar", "place_preposition")
        is_listed = last_end >= 0 and index - last_end <= 2 and all(word in joiners for word in folded[last_end:index])
        is_label = texts[end] == ":" or (texts[end] == "(" and texts[end + 1].isdigit())
        if introduced or is_listed or has_kind or is_label:
            yield Place(tokens[index].start(), tokens[end - 1].end(), tokens[before].start() if introduced else None)
            last_end = end
        index = end
