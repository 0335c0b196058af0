"""One key for the many spellings of a place's name."""

import re
from functools import lru_cache

from tasks.lexicon import fold, list_names, words_of_any_language

# Letters that transliterations swap, and letters that they double or drop.
SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"[ovw]", "u"),
        (r"ee|y", "i"),
        (r"qu?|c(?![eih])", "k"),
        (r"dj|d?zh", "j"),
        (r"t?ch", "sh"),
        (r"(?<=.)x|ks", "k"),
        (r"^hulu", "ulu"),
        (r"\b(?:kh|x)", "h"),
        (r"(?<=[bdgkt])h|h$", ""),
        (r"ı", "i"),
        (r"ł", "l"),
        (r"(.)\1", r"\1"),
    )
]


ROMAN_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii")
IN_DIGITS = {numeral: str(number) for number, numeral in enumerate(ROMAN_NUMERALS, start=1)} | {
    "iva": "4a",
    "ivb": "4b",
}
LEAST_PART_LETTERS = 5


@lru_cache(maxsize=65_536)
def place_key(name: str) -> str:
    """ "Nord-Kivu" and "North Kivu Province" are both "kivu north". Directions follow the space."""
    return _key(_words(name))


def part_keys(name: str) -> tuple[str, ...]:
    """The keys of a name's beginnings and ends: "Cape Mount" may stand for "Grand Cape Mount"."""
    words = _words(name)
    keys = (_key(part) for cut in range(1, len(words)) for part in (words[:cut], words[cut:]))
    return tuple(key for key in dict.fromkeys(keys) if key.index(" ") >= LEAST_PART_LETTERS)


def _words(name: str) -> list[str]:
    words = re.findall(r"[^\W_]+", re.sub(r"['‘`]", "", re.sub(r"\b[dl]'|'s\b", "", fold(name))))
    kinds, ignored = words_of_any_language("places", "kinds"), words_of_any_language("places", "ignored_in_keys")
    return [IN_DIGITS.get(word, word) for word in words if word not in kinds and word not in ignored] or words


def _key(words: list[str]) -> str:
    direction_of = list_names("directions")
    directions = sorted(part for word in words if word in direction_of for part in direction_of[word].split("_"))
    return f"{''.join(word for word in words if word not in direction_of)} {' '.join(directions)}"


def sound_key(key: str) -> str:
    name, _, directions = key.partition(" ")
    for pattern, sound in SOUNDS:
        name = pattern.sub(sound, name)
    return f"{name} {directions}"
