"""One key for the many spellings of a place's name."""

import re
from functools import lru_cache

from tasks.lexicon import fold, list_names, words_of_any_language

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


@lru_cache(maxsize=65_536)
def place_key(name: str) -> str:
    """ "Nord-Kivu" and "North Kivu Province" are both "kivu north". Directions follow the space."""
    parts = re.findall(r"[^\W_]+", re.sub(r"['‘`]", "", re.sub(r"\b[dl]'", "", fold(name))))
    ignored = words_of_any_language("places", "kinds") | words_of_any_language("places", "ignored_in_keys")
    parts = [part for part in parts if part not in ignored] or parts
    direction_of = list_names("directions")
    directions = sorted(word for part in parts if part in direction_of for word in direction_of[part].split("_"))
    return f"{''.join(part for part in parts if part not in direction_of)} {' '.join(directions)}"


def sound_key(key: str) -> str:
    name, _, directions = key.partition(" ")
    for pattern, sound in SOUNDS:
        name = pattern.sub(sound, name)
    return f"{name} {directions}"
