"""One key for the many spellings of a place's name."""

import re
from functools import cache, lru_cache

from tasks.lexicon import LANGUAGES, fold, word_lists, words_of_any_language

# Letters that transliterations swap, and letters that they double or drop.
SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"ou|oo|w", "u"),
        (r"ee|y", "i"),
        (r"qu?|c(?![eih])", "k"),
        (r"dj", "j"),
        (r"\b(?:kh|x)", "h"),
        (r"(?<=[bdgkt])h|h$", ""),
        (r"v", "b"),
        (r"(.)\1", r"\1"),
    )
]


@cache
def _directions() -> dict[str, str]:
    names = {name for language in LANGUAGES for name in word_lists(language)["directions"]}
    return {word: name for name in names for word in words_of_any_language("directions", name)}


@lru_cache(maxsize=65_536)
def place_key(name: str) -> str:
    """ "Nord-Kivu" and "North Kivu Province" are both "kivu north". Directions follow the space."""
    parts = re.findall(r"[^\W_]+", re.sub(r"['‘`]", "", re.sub(r"\b[dl]'", "", fold(name))))
    ignored = words_of_any_language("places", "kinds") | words_of_any_language("places", "ignored_in_keys")
    parts = [part for part in parts if part not in ignored] or parts
    directions = sorted(word for part in parts if part in _directions() for word in _directions()[part].split("_"))
    return f"{''.join(part for part in parts if part not in _directions())} {' '.join(directions)}"


def sound_key(key: str) -> str:
    name, _, directions = key.partition(" ")
    for pattern, sound in SOUNDS:
        name = pattern.sub(sound, name)
    return f"{name} {directions}"
