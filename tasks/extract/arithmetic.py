"""What the figures of one report show of each other: which add up, and which sum or restate others."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tasks.dates import find_dates
from tasks.lexicon import phrase_pattern
from tasks.records import Figure

RESTATED_CHARACTERS = 25
# Between two counts, these show that one holds, repeats or replaces the other.
NOT_BESIDE = (("grammar", "part_of"), ("grammar", "out_of"), ("grammar", "change"), ("event", "not_beside"))
OPEN_ASIDE = re.compile(r":|\([^)]*$|^[^(]*\)")


def with_addends(figures: list[Figure]) -> list[Figure]:
    """ "40 families are inside the shelters and 12 outside" lists two counts that add up."""
    alike = defaultdict(list)
    for figure in figures:
        if figure.sentence_id and figure.value:
            alike[figure.sentence_id, figure.subject, figure.effect, figure.unit, figure.status].append(figure)
    addends = {figure.figure_id for listed in alike.values() if _are_side_by_side(listed) for figure in listed}
    return [replace(figure, is_addend=True) if figure.figure_id in addends else figure for figure in figures]


def _are_side_by_side(listed: list[Figure]) -> bool:
    first = listed[0]
    # Groups and kinds of case may overlap, and places have rules of their own.
    if len(listed) < 2 or all(figure.place for figure in listed) or first.effect == "sick":
        return False
    if any(figure.is_increment or (figure.subgroup and figure.subject == "people") for figure in listed):
        return False
    if first.value == sum(figure.value or 0 for figure in listed[1:]):
        return False
    between = [first.quote[one.char_end : other.char_start] for one, other in pairwise(listed)]
    return all(map(_only_joins, between))


def _only_joins(words: str) -> bool:
    if OPEN_ASIDE.search(words) or any(find_dates(words)):
        return False
    if any(phrase_pattern(*cue).search(words) for cue in NOT_BESIDE):
        return False
    return words.strip() == "," or bool(phrase_pattern("event", "beside", r"(?: \S+){0,3} $").search(words))


def with_umbrellas(figures: list[Figure]) -> list[Figure]:
    """The 28 of "28 damaged houses (18 partly, 10 totally)" are damaged or destroyed."""
    return [
        replace(figure, effect="damaged_or_destroyed") if _is_umbrella(figure, figures[at + 1 : at + 3]) else figure
        for at, figure in enumerate(figures)
    ]


def _is_umbrella(figure: Figure, following: list[Figure]) -> bool:
    parts = {part.effect: part.value or 0 for part in following if part.subject == figure.subject and part.value}
    return figure.effect in parts and set(parts) == {"damaged", "destroyed"} and sum(parts.values()) == figure.value


def with_restated_places(figures: list[Figure]) -> list[Figure]:
    """In "Ban: 86 families (516 people)" both counts are Ban's."""
    placed = list(figures)
    for at, (one, other) in enumerate(pairwise(figures)):
        is_restated = (
            one.sentence_id == other.sentence_id
            and {one.subject, other.subject} == {"people", "households"}
            and one.effect == other.effect
            and other.char_start - one.char_end < RESTATED_CHARACTERS
            and not phrase_pattern("event", "beside").search(one.quote, one.char_end, other.char_start)
            and (one.quote[one.char_end : other.char_start].strip() not in (",", ";", "),", ");"))
        )
        if is_restated and bool(one.place) != bool(other.place):
            placed[at : at + 2] = (replace(figure, place=one.place or other.place) for figure in (one, other))
    return placed
