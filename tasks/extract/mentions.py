"""A sentence's decisions as mentions, each with its span, place and date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from tasks.extract.analysis import Analysis
from tasks.extract.counts import Count
from tasks.extract.decisions import Decision
from tasks.extract.places import is_reference_point
from tasks.extract.scope import is_group
from tasks.extract.stated_for import place_of
from tasks.extract.terms import Terms
from tasks.extract.timing import as_of
from tasks.lexicon import LANGUAGES, entries, word_lists
from tasks.records import Mention

# A wrong number is worse than a missing one.
LEAST_CONFIDENCE = 0.5
SORTED_SUBJECTS = (
    "schools",
    "health_facilities",
    "buildings",
    "businesses",
    "bridges",
    "water_sanitation",
    "vehicles",
    "roads",
)


def sentence_mentions(analysis: Analysis, decisions: Iterable[Decision]) -> list[Mention]:
    sure = [decision for decision in decisions if decision.confidence >= LEAST_CONFIDENCE]
    if not sure:
        return []
    text, terms = analysis.text, analysis.terms
    names = [name for name in analysis.names if not is_reference_point(text, name)]
    mentions = []
    sure = [own for summed in _with_persons_summed(analysis, sure) for own in _denied_together(terms, summed)]
    for position, decision in enumerate(sure):
        count, kind = decision.candidate.count, (decision.subject, decision.effect)
        rivals = (d.candidate.count.index for d in sure[position + 1 :] if (d.subject, d.effect) == kind)
        place = place_of(
            terms, count, decision.candidate.verb, next(rivals, len(terms)), names, decision.scope == "part"
        )
        subgroup, is_some = _subgroup(terms, decision)
        mentions.append(
            Mention(
                quote=text,
                char_start=terms[count.index].start,
                char_end=terms[count.end - 1].end,
                subject=decision.subject,
                effect=decision.effect,
                subgroup=subgroup,
                value=count.quantity.value,
                low=count.quantity.low,
                high=count.quantity.high,
                unit=count.unit,
                qualifier=count.quantity.qualifier,
                status=decision.status,
                scope="part" if is_some else decision.scope,
                place=text[place.start : place.end] if place else None,
                as_of=as_of(terms, count.index, analysis.timeline),
                confidence=round(decision.confidence, 3),
            )
        )
    return _with_sorts(mentions, analysis)


def _with_sorts(mentions: list[Mention], analysis: Analysis) -> list[Mention]:
    """In "3 churches and 2 mosques" neither is all the buildings, so each gets its words as its subgroup."""
    if any(term.has("part_of", "open", "colon", "out_of") for term in analysis.terms):
        return mentions

    def kind(mention: Mention) -> tuple[object, ...]:
        return mention.subject, mention.effect, mention.unit, mention.status, mention.place

    def sort(mention: Mention) -> str:
        number = next(term for term in analysis.terms if term.start == mention.char_start)
        return mention.quote[number.end : mention.char_end].strip().lower()

    sort_of = {m: words for m in mentions if m.subject in SORTED_SUBJECTS and m.unit == "count" and (words := sort(m))}
    sorts: defaultdict[tuple[object, ...], set[str]] = defaultdict(set)
    for mention, words in sort_of.items():
        sorts[kind(mention)].add(words)
    return [
        replace(m, subgroup=sort_of[m], scope="part") if m in sort_of and len(sorts[kind(m)]) > 1 else m
        for m in mentions
    ]


def _subgroup(terms: Terms, decision: Decision) -> tuple[str | None, bool]:
    """Its words, and whether they leave others out. Suspected cases can be all cases; goats are some livestock."""
    count, verb = decision.candidate.count, decision.candidate.verb
    if decision.effect in ("injured", "damaged") and not count.subgroup:
        # "Slightly injured", "sustained minor injuries", "blessés graves".
        words = " ".join(terms.at(index).text for index in range(verb - 1, verb + 2)).lower().split()
        if degree := next((word for word in words if word in _degrees()), None):
            return degree, True
    return ", ".join(count.subgroup) or None, is_group(terms, count)


@cache
def _degrees() -> frozenset[str]:
    lists = (listed for language in LANGUAGES for listed in word_lists(language)["exclusive"]["severity"].values())
    return frozenset(word for listed in lists for word in entries(listed))


def _with_count(decision: Decision, count: Count) -> Decision:
    return replace(decision, candidate=replace(decision.candidate, count=count))


def _with_persons_summed(analysis: Analysis, decisions: list[Decision]) -> Iterator[Decision]:
    """The one sum allowed: "a girl and her mother" is 2, and "a man and two children" 3."""
    terms = analysis.terms
    persons = {c.count.index: c.count for c in analysis.candidates if _lists_persons(terms, c.count)}
    effects = {decision.candidate.count.index: decision.effect for decision in decisions}
    absorbed = 0
    for decision in decisions:
        count = decision.candidate.count
        if count.index < absorbed:
            continue
        total, end = 1.0, count.end
        if count.index in persons and count.quantity.value == 1 and terms[count.index].has("article"):
            while (listed := terms.skip(end, "and", "comma")) > end:
                start = listed + terms.at(listed).has("possessive")
                is_one_relative = terms.at(start).has("subgroup") and not terms[start].text.endswith(("s", "children"))
                if (other := persons.get(start)) and effects.get(start, decision.effect) == decision.effect:
                    total, end = total + (other.quantity.value or 0), other.end
                elif start > listed and is_one_relative:
                    total, end = total + 1, start + 1
                else:
                    break
        if end > count.end:
            absorbed = end
            summed = replace(count, quantity=replace(count.quantity, value=total), end=end, subgroup=[])
            decision = _with_count(decision, summed)
        yield decision


def _lists_persons(terms: Terms, count: Count) -> bool:
    """ "Two children", "three others" and "five other people", but not "20 people", who may be all of them."""
    is_further = terms.at(count.index + 1).has("others") and count.subject in (None, "people") and not count.is_other
    return is_further or (count.subject == "people" and bool(count.subgroup))


def _denied_together(terms: Terms, decision: Decision) -> Iterator[Decision]:
    """ "No deaths or injuries" is two zeros."""
    yield decision
    count, index = decision.candidate.count, decision.candidate.verb
    effects = {decision.effect}
    while decision.subject == "people" and terms[count.index].has("none", "nobody"):
        effect = terms.at(index).meaning.effect
        if effect in ("dead", "injured", "missing", "displaced") and effect not in effects:
            effects.add(effect)
            yield replace(_with_count(decision, replace(count, end=max(index + 1, count.end))), effect=effect)
        if not (
            terms.at(index).has("effect", "casualty", "unspecified_casualty")
            and terms.at(index + 1).has("and", "comma")
        ):
            return
        index = terms.skip(index + 1, "and", "comma")
