"""What the figures of one report show of each other: which sum or restate others."""

import re
from dataclasses import replace
from itertools import pairwise

from tasks.lexicon import phrase_pattern
from tasks.records import Figure

MOST_LISTING_WORDS = 5


def _between(one: Figure, other: Figure) -> str:
    return one.quote[one.char_end : other.char_start]


def are_inside_and_outside(figures: list[Figure]) -> bool:
    """ "40 families are inside the shelters and 12 outside", which the labels hold too seldom to be learned."""
    first, second, *others = figures
    if others or first.effect != "displaced" or first.sentence_id != second.sentence_id:
        return False
    words = _between(first, second), second.quote[second.char_end :]
    sides = [[bool(phrase_pattern("event", side).search(own)) for side in ("inside", "outside")] for own in words]
    return sorted(sides) == [[False, True], [True, False]] and not phrase_pattern("grammar", "part_of").search(words[0])


def with_umbrellas(figures: list[Figure]) -> list[Figure]:
    """The 28 of "28 damaged houses (18 partly, 10 totally)" are damaged or destroyed."""
    return [
        replace(figure, effect="damaged_or_destroyed") if _is_umbrella(figure, figures[at + 1 : at + 3]) else figure
        for at, figure in enumerate(figures)
    ]


def _is_umbrella(whole: Figure, following: list[Figure]) -> bool:
    alike = [part for part in following if part.subject == whole.subject and part.place in (None, whole.place)]
    parts = {part.effect: part.value or 0 for part in alike}
    if whole.effect not in parts or set(parts) != {"damaged", "destroyed"} or sum(parts.values()) != whole.value:
        return False
    first = alike[0]
    lead = _between(whole, first) if first.sentence_id == whole.sentence_id else first.quote[: first.char_start]
    return bool(re.search(r"[(:]", lead) or phrase_pattern("event", "made_up_of").search(lead))


def with_restated_places(figures: list[Figure]) -> list[Figure]:
    """In "Ban: 86 families (516 people)" both counts are Ban's."""
    placed = list(figures)
    for at, (one, other) in enumerate(pairwise(figures)):
        if one.sentence_id == other.sentence_id and bool(one.place) != bool(other.place) and _restates(one, other):
            placed[at : at + 2] = (replace(figure, place=one.place or other.place) for figure in (one, other))
    return placed


def with_shared_places(figures: list[Figure]) -> list[Figure]:
    """In "9 dead and 6,000 affected in Ban" both counts are Ban's."""
    placed = list(figures)
    for at in reversed(range(len(placed) - 1)):
        one, other = placed[at : at + 2]
        is_open = one.sentence_id == other.sentence_id and not one.place and one.effect != other.effect
        if is_open and other.place and other.place in other.quote[other.char_end :] and _are_listed(one, other):
            placed[at] = replace(one, place=other.place)
    return placed


def _are_listed(one: Figure, other: Figure) -> bool:
    words = _between(one, other)
    is_joined = "," in words or phrase_pattern("grammar", "and").search(words)
    is_plain = not (re.search(r"[(:;]", words) or phrase_pattern("grammar", "part_of").search(words))
    return bool(is_joined) and is_plain and len(words.split()) <= MOST_LISTING_WORDS and not one.is_overall


def _restates(one: Figure, other: Figure) -> bool:
    if {one.subject, other.subject} != {"people", "households"} or one.effect != other.effect:
        return False
    words = _between(one, other).strip(" ,")
    if words == "(":
        # A place inside the brackets is for what is inside them.
        return other.quote[other.char_end :].startswith(")")
    return words == "/" or bool(phrase_pattern("event", "restating").fullmatch(words))
