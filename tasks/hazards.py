"""Tell the hazard by its words. sql/models/ maps each to GLIDE's, EM-DAT's and Montandon's codes."""

import re
from collections.abc import Iterator
from functools import cache

from tasks.lexicon import LANGUAGES, fold, word_lists, words_of_any_language


@cache
def _hazards_by_phrase() -> dict[str, str]:
    names = {name for language in LANGUAGES for name in word_lists(language)["hazards"]}
    return {phrase: name for name in sorted(names) for phrase in words_of_any_language("hazards", name)}


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(_hazards_by_phrase(), key=len, reverse=True)))})\b")


def hazards_in(text: str) -> Iterator[str]:
    folded = " ".join(map(fold, text.split()))
    return (_hazards_by_phrase()[phrase] for phrase in _pattern().findall(folded))
