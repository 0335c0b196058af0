"""Counts of only what is new, which say nothing of an event's size."""

from collections import defaultdict
from dataclasses import replace

from tasks.lexicon import phrase_pattern
from tasks.records import Figure, Mention

NEAR_CHARACTERS, FOLLOWING_CHARACTERS = 30, 45


def with_first_counts(figures: list[Figure]) -> list[Figure]:
    """In "40 people died. Another 325 were injured", 325 adds to no earlier count of the injured."""
    effects: defaultdict[str, set[str]] = defaultdict(set)
    settled_figures = []
    for figure in figures:
        earlier = effects[figure.subject]
        is_first = figure.is_increment and earlier and figure.effect not in earlier and _is_beside(figure)
        settled_figures.append(replace(figure, is_increment=False) if is_first else figure)
        earlier.add(figure.effect)
    return settled_figures


def is_increment(mention: Mention, is_first: bool) -> bool:
    """ "Two more people died" adds to a toll; "killed 5 and injured another 20" does not."""
    quote, start = mention.quote, mention.char_start
    if phrase_pattern("event", "cumulative").search(quote, start - NEAR_CHARACTERS, start):
        return False
    if phrase_pattern("event", "rise", then=r".{0,40} to ").search(quote, start - 3 * NEAR_CHARACTERS, start):
        return False
    return _is_for_period(mention) or (is_first and bool(phrase_pattern("event", "more").search(_phrase(mention))))


def _is_beside(mention: Mention) -> bool:
    return bool(phrase_pattern("event", "beside").match(_phrase(mention))) and not _is_for_period(mention)


def _is_for_period(mention: Mention) -> bool:
    """New cases, or those of one day or week. "The last week of July" is a date."""
    quote, start, end = mention.quote, mention.char_start, mention.char_end
    # In "166 died, 88 of them in the past week" the week is the second count's.
    share = phrase_pattern("event", "made_up_of").search(quote, end, end + FOLLOWING_CHARACTERS)
    near = start - NEAR_CHARACTERS, share.start() if share else end + FOLLOWING_CHARACTERS
    period, new = phrase_pattern("event", "period", then="(?! of )"), phrase_pattern("event", "new")
    return bool(period.search(quote, *near) or new.search(_phrase(mention)))


def _phrase(mention: Mention) -> str:
    """With a word on each side."""
    quote, start, end = mention.quote, mention.char_start, mention.char_end
    return " ".join([*quote[:start].split()[-1:], quote[start:end], *quote[end:].split()[:1]])
