"""Whether a figure is stated for the whole event or for a part, and for which place."""

from collections import defaultdict
from dataclasses import replace

from tasks.countries import country_named
from tasks.extract.counts import Count
from tasks.extract.link.sentence import REACH, Impact
from tasks.extract.places import Place
from tasks.extract.terms import Terms
from tasks.lexicon import words_of_any_language
from tasks.records import Figure

NEARBY = 12


def parts(terms: Terms, impacts: list[Impact]) -> list[bool]:
    """Which of a sentence's impacts are parts, as far as the sentence shows."""
    found: list[bool] = []
    for position, impact in enumerate(impacts):
        is_part = _is_group_or_step(terms, impact)
        if impact.is_share and not is_part:
            # In "500 cases, including 40 deaths", 40 is all the deaths, if 500 is all the cases.
            earlier = impacts[:position]
            whole = next((i for i in reversed(range(position)) if not earlier[i].is_share), None)
            repeats_effect = any(other.effect == impact.effect and other.subject == impact.subject for other in earlier)
            is_part = (
                repeats_effect or impact.link.way in ("label", "inherited") or (whole is not None and found[whole])
            )
        found.append(is_part)
    return found


def _is_group_or_step(terms: Terms, impact: Impact) -> bool:
    """Children, goats, or the new cases of one day or week."""
    count = impact.count
    phrase = terms[count.index : count.end]
    is_case_kind = any(term.has("case_kind") for term in phrase) and not any(term.has("subgroup") for term in phrase)
    if count.subgroup and not is_case_kind:
        return True
    before = terms.before(count.index, NEARBY)
    if any(term.has("total") for term in [*before[-2:], *terms[count.index : count.end + 1]]):
        return False
    # "Another 5 deaths" adds to a toll; "killed 5 and injured another 20" does not.
    is_step = any(term.has("increment") for term in [*(before[-1:] if count.named_effect else []), *phrase])
    return is_step or any(term.has("period") for term in [*before, *terms[count.end : count.end + NEARBY // 2]])


def place_of(terms: Terms, count: Count, verb: int, places: list[Place]) -> Place | None:
    """The place that labels the count, follows it, or opens its clause."""
    return (
        _labelling(terms, count.index, places)
        or _following(terms, count, verb, places)
        or _opening(terms, count.index, places)
    )


def _labelling(terms: Terms, index: int, places: list[Place]) -> Place | None:
    """ "Ban: 40 houses", "Ban (73 cases and 3 deaths)"."""
    mark = terms.skip(index - 1, "qualifier", step=-1)
    if not terms.at(mark).has("colon"):
        mark = next((i for i in range(index - 1, index - NEARBY, -1) if terms.at(i).has("open", "close")), -1)
    is_label = terms.at(mark).has("colon", "open")
    return next((place for place in places if is_label and place.end == terms.at(mark - 1).end), None)


def _following(terms: Terms, count: Count, verb: int, places: list[Place]) -> Place | None:
    """ "40 houses were destroyed in Ban", but not "in Ban, Sud and Nord"."""
    introduced = {place.introduced_at: place for place in places}
    for index in range(count.end, min(count.end + NEARBY, len(terms))):
        term = terms[index]
        if following := introduced.get(term.start):
            is_one_of_several = any(0 < place.start - following.end <= len(", and ") for place in places)
            return None if is_one_of_several else following
        if term.has("boundary", "part_of") or (term.has("and", "comma") and index > verb):
            break
    return None


def _opening(terms: Terms, index: int, places: list[Place]) -> Place | None:
    """ "In Ban district, 40 houses…", "Ban: floods destroyed 40 houses"."""
    before = terms.before(index, REACH)
    start = max((term.end + 1 for term in before if term.text in (";", "while", "whereas")), default=0)
    named = [place for place in places if start <= place.start < terms[index].start]
    return named[0] if len(named) == 1 and start in (named[0].introduced_at, named[0].start) else None


def with_scope_in_report(mentions: list[Figure]) -> list[Figure]:
    """A place's figure is the event's total only if the report counts nowhere else, and no more in all.

    Likewise confirmed cases are a part only where the report gives a larger count of cases.
    """
    observed = [mention for mention in mentions if mention.status == "observed"]
    places = {mention.place for mention in observed if mention.place}
    several_countries = len({country_named(place) for place in places} - {None}) > 1
    largest: dict[tuple[str, str, str], dict[str | None, float]] = defaultdict(dict)
    for mention in observed:
        by_group = largest[mention.subject, mention.effect, mention.unit]
        by_group[mention.subgroup] = max(by_group.get(mention.subgroup, 0), mention.value or 0)

    def is_local(mention: Figure) -> bool:
        by_group, value = largest[mention.subject, mention.effect, mention.unit], mention.value or 0
        if mention.place and (several_countries or not country_named(mention.place)):
            return len(places) > 1 or value < max(by_group.values(), default=0)
        is_exceeded = any(value < other for group, other in by_group.items() if group != mention.subgroup)
        return is_exceeded and mention.subgroup not in (None, *words_of_any_language("grammar", "widest_case_kind"))

    return [replace(mention, scope="part") if is_local(mention) else mention for mention in mentions]
