"""A label in the words that the word lists know: narrow columns shorten theirs, and nobody proofreads them."""

import re
from difflib import get_close_matches
from functools import cache

from tasks.extract.terms import is_known_word
from tasks.lexicon import entries, fold, word_lists, words

# One letter too many or too few in a long word, but not "unaffected" for "affected".
LIKENESS = 0.92


def spelled_out(text: str, language: str) -> str:
    pattern, long_forms = _long_forms(language)
    text = pattern.sub(lambda short: long_forms.get(fold(short[1]), short[0]), text)
    return re.sub(r"\w{6,}", lambda word: _corrected(word[0], language), text)


def without_initials(text: str, language: str) -> str:
    """Only as a whole label: in a longer one "M" may be metres or millions."""
    initials: dict[str, str] = word_lists(language)["tables"].get("initials", {})
    return initials.get(text.replace(".", ""), text)


@cache
def _long_forms(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    listed: dict[str, str] = word_lists(language)["tables"]["long_forms"]
    forms = {short: long for long, shorts in listed.items() for short in entries(shorts)}
    longest_first = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    return re.compile(rf"\b({longest_first})\b\.?", re.IGNORECASE), {fold(short): forms[short] for short in forms}


def _corrected(word: str, language: str) -> str:
    if is_known_word(word, language):
        return word
    return next(iter(get_close_matches(fold(word), words(language, "tables", "often_misspelt"), 1, LIKENESS)), word)
