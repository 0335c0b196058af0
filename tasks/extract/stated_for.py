"""The place that a count is stated for."""

from collections import Counter

from tasks.extract.counts import Count
from tasks.extract.link.sentence import REACH
from tasks.extract.places import Place
from tasks.extract.terms import Terms

NEARBY = 12


def place_of(terms: Terms, count: Count, verb: int, rival: int, names: list[Place], is_part: bool) -> Place | None:
    """The place that labels the count, follows it or opens its clause. `rival` is where the next such count is."""
    places = [name for name in names if name.is_evident]
    in_list = Counter(name.list_start for name in names)
    single = [place for place in places if in_list[place.list_start] == 1]
    return (
        _labelling(terms, count.index, names if is_part else single)
        or _following(terms, count, verb, rival, places, single)
        or _opening(terms, count.index, places)
        or (single[0] if is_part and len(places) == len(single) == 1 and rival == len(terms) else None)
    )


def _labelling(terms: Terms, index: int, places: list[Place]) -> Place | None:
    """ "Ban: 40 houses", "Ban (73 cases and 3 deaths)", "Ban 40, Sud 12", "in Ban, where 40…"."""
    by_end = {place.end: place for place in places}
    mark = terms.skip(index - 1, "qualifier", step=-1)
    word = terms.at(mark).text
    is_linked = word in ("with", "where")
    if place := by_end.get(terms.at(terms.skip(mark - is_linked, "comma", step=-1)).end):
        is_label = place.introduced_at is None and word != ","
        if is_label or word == "where" or (not is_linked and _opens_clause(terms, mark, place)):
            return place
    if not terms.at(mark).has("colon"):
        mark = next((i for i in range(index - 1, index - NEARBY, -1) if terms.at(i).has("open", "close")), -1)
    place = by_end.get(terms.at(mark - 1).end) if terms.at(mark).has("colon", "open") else None
    return place if place and place.is_evident else None


def _opens_clause(terms: Terms, index: int, place: Place) -> bool:
    """The second place of "In Ban 8 died, and in Sud 5"."""
    preposition = next((i for i in range(index, index - NEARBY, -1) if terms.at(i).start == place.introduced_at), None)
    return preposition is not None and terms.at(preposition - 1).has("comma", "and", "boundary")


def _following(
    terms: Terms, count: Count, verb: int, rival: int, places: list[Place], single: list[Place]
) -> Place | None:
    """ "40 houses were destroyed in Ban", but not "in Ban, Sud and Nord"."""
    introduced = {place.introduced_at: place for place in places}
    in_aside = False  # of another count: "(300 families in Ban)"
    for index in range(count.end, min(count.end + NEARBY, rival)):
        term = terms[index]
        opens_aside = term.has("open") and bool(terms.at(terms.skip(index + 1, "qualifier")).quantity)
        in_aside = (in_aside or opens_aside) and not term.has("close")
        if not in_aside and (following := introduced.get(term.start)):
            # "In Ban district, Sud province" is one place, named with its container.
            others = [place for place in places if place.list_start == following.list_start and place != following]
            is_address = (
                len(others) == 1
                and bool(others[0].kind)
                and others[0].kind != following.kind
                and others[0].start == following.end + 2
            )
            return following if following in single or is_address else None
        if term.has("boundary", "part_of", "colon") or (term.has("and", "comma") and index > verb):
            break
    return None


def _opening(terms: Terms, index: int, places: list[Place]) -> Place | None:
    """ "In Ban district, 40 houses…", "Ban: floods destroyed 40 houses"."""
    before = terms.before(index, REACH)
    start = max((term.end + 1 for term in before if term.text in (";", "while", "whereas")), default=0)
    named = [place for place in places if start <= place.start < terms[index].start]
    return named[0] if len(named) == 1 and start in (named[0].introduced_at, named[0].start) else None
