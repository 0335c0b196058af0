"""What the figures of one report show of each other: which add up, and which sum or restate others.

Each needs words that show it. "And" alone does not: "300 died, and 120 in the capital" are not 420.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tasks.lexicon import phrase_pattern
from tasks.records import Figure


def with_addends(figures: list[Figure]) -> list[Figure]:
    alike = defaultdict(list)
    for figure in figures:
        if figure.sentence_id and figure.value:
            alike[figure.sentence_id, figure.subject, figure.effect, figure.unit, figure.status].append(figure)
    addends = {
        figure.figure_id
        for listed in alike.values()
        if len(listed) > 1 and (_are_inside_and_outside(listed) or _are_sorts_of_house(listed))
        for figure in listed
    }
    return [replace(one, is_addend=True, scope="part") if one.figure_id in addends else one for one in figures]


def _between(one: Figure, other: Figure) -> str:
    return one.quote[one.char_end : other.char_start]


def _are_inside_and_outside(listed: list[Figure]) -> bool:
    """ "40 families are inside the shelters and 12 outside"."""
    first, second, *others = listed
    words = _between(first, second), second.quote[second.char_end :]
    sides = [[bool(phrase_pattern("event", side).search(own)) for side in ("inside", "outside")] for own in words]
    holds_other = phrase_pattern("grammar", "part_of").search(words[0])
    return (
        first.effect == "displaced" and not (others or holds_other) and sorted(sides) == [[False, True], [True, False]]
    )


def _are_sorts_of_house(listed: list[Figure]) -> bool:
    """ "300 mud houses and 50 brick houses"."""
    sorts = {re.sub(r"[\d\W]", "", one.quote[one.char_start : one.char_end].lower()) for one in listed}
    are_listed = all(re.fullmatch(r"\W*(?:and|et|y)?\W*", _between(*pair)) for pair in pairwise(listed))
    has_aside = any("(" in _between(*pair) or ":" in _between(*pair) for pair in pairwise(listed))
    is_sum = listed[0].value == sum(one.value or 0 for one in listed[1:])
    return listed[0].subject == "houses" and len(sorts) == len(listed) and are_listed and not (has_aside or is_sum)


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


def _restates(one: Figure, other: Figure) -> bool:
    if {one.subject, other.subject} != {"people", "households"} or one.effect != other.effect:
        return False
    words = _between(one, other).strip(" ,")
    if words == "(":
        # A place inside the brackets is for what is inside them.
        return other.quote[other.char_end :].startswith(")")
    return words == "/" or bool(phrase_pattern("event", "restating").fullmatch(words))
