"""Whether a figure is stated for the whole event or for a part."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from tasks.countries import country_named
from tasks.extract.counts import Count
from tasks.extract.link.sentence import Impact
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


def is_group(terms: Terms, count: Count) -> bool:
    phrase = terms[count.index : count.end]
    is_case_kind = any(term.has("case_kind") for term in phrase) and not any(term.has("subgroup") for term in phrase)
    return bool(count.subgroup) and not is_case_kind


def _is_group_or_step(terms: Terms, impact: Impact) -> bool:
    """Children, goats, or the new cases of one day or week."""
    count = impact.count
    phrase = terms[count.index : count.end]
    if is_group(terms, count):
        return True
    before = terms.before(count.index, NEARBY)
    if any(term.has("total") for term in [*before[-2:], *terms[count.index : count.end + 1]]):
        return False
    # "Another 5 deaths" adds to a toll; "killed 5 and injured another 20" does not.
    is_step = any(term.has("increment") for term in [*(before[-1:] if count.named_effect else []), *phrase])
    return is_step or any(term.has("period") for term in [*before, *terms[count.end : count.end + NEARBY // 2]])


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

    overall = {(m.subject, m.effect) for m in observed if m.is_overall and m.scope == "total" and not m.place}

    def is_local(mention: Figure) -> bool:
        by_group, value = largest[mention.subject, mention.effect, mention.unit], mention.value or 0
        if mention.place and (several_countries or not country_named(mention.place)):
            is_beside_total = (mention.subject, mention.effect) in overall and not mention.is_overall
            return len(places) > 1 or is_beside_total or value < max(by_group.values(), default=0)
        is_exceeded = any(value < other for group, other in by_group.items() if group != mention.subgroup)
        return is_exceeded and mention.subgroup not in (None, *words_of_any_language("grammar", "widest_case_kind"))

    def is_whole(mention: Figure) -> bool:
        is_largest = (mention.value or 0) >= max(
            largest[mention.subject, mention.effect, mention.unit].values(), default=0
        )
        return is_largest and mention.status == "observed" and not (mention.subgroup or mention.is_increment)

    # Until a description turns to a place, its largest count has nothing to be a part of.
    general = sum(1 for _ in takewhile(lambda mention: not mention.place, mentions))
    mentions = [replace(m, scope="total") if is_whole(m) else m for m in mentions[:general]] + mentions[general:]
    return [replace(mention, scope="part") if is_local(mention) else mention for mention in mentions]
