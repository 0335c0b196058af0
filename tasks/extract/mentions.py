"""The figures of a description, sentence by sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tasks.extract.counts import find_counts
from tasks.extract.link.impacts import find_impacts
from tasks.extract.link.sentence import Impact
from tasks.extract.numbers import read_numbers
from tasks.extract.places import find_places
from tasks.extract.scope import parts, place_of
from tasks.extract.terms import Terms, find_terms
from tasks.extract.timing import Timeline, as_of, is_background, status_of
from tasks.records import Mention
from tasks.sentences.language import UNKNOWN, sentence_language

# How far to trust each way of linking. These rank figures; they are not calibrated probabilities.
CONFIDENCE = {"noun": 0.9, "verb": 0.9, "label": 0.85, "list": 0.8, "distant": 0.7, "inherited": 0.7}
HARM_WORDS = ("effect", "casualty", "loss", "unspecified_casualty")
WORLD_POPULATION = 9e9


def paragraph_mentions(sentences: Iterable[str], report_language: str, timeline: Timeline) -> Iterator[list[Mention]]:
    """The mentions of each sentence of one paragraph."""
    after_background = False
    for sentence in sentences:
        if report_language == UNKNOWN:
            yield []
            continue
        language = sentence_language(sentence, report_language)
        terms = read_numbers(find_terms(sentence, language), sentence, language)
        yield _mentions(sentence, terms, language, timeline, after_background)
        after_background = is_background(terms, timeline)


def _mentions(sentence: str, terms: Terms, language: str, timeline: Timeline, after_background: bool) -> list[Mention]:
    if not any(term.has(*HARM_WORDS) for term in terms):
        return []
    impacts = [impact for impact in find_impacts(terms, find_counts(terms)) if _is_plausible(impact)]
    impacts = [denied for impact in _with_persons_summed(terms, impacts) for denied in _denied_together(terms, impact)]
    places = list(find_places(sentence, language)) if impacts else []
    mentions = []
    for impact, is_part in zip(impacts, parts(terms, impacts), strict=True):
        count = impact.count
        place = place_of(terms, impact, places)
        mentions.append(
            Mention(
                quote=sentence,
                char_start=terms[count.index].start,
                char_end=terms[count.end - 1].end,
                subject=impact.subject,
                effect=impact.effect,
                subgroup=", ".join(count.subgroup) or None,
                value=count.quantity.value,
                low=count.quantity.low,
                high=count.quantity.high,
                unit=count.unit,
                qualifier=count.quantity.qualifier,
                status=status_of(terms, impact, timeline, after_background),
                scope="part" if is_part else "total",
                place=sentence[place.start : place.end] if place else None,
                as_of=as_of(terms, impact, timeline),
                confidence=CONFIDENCE[impact.link.way],
            )
        )
    return mentions


def _is_plausible(impact: Impact) -> bool:
    value = impact.count.quantity.value or 0
    return impact.count.unit != "count" or (float(value).is_integer() and value < WORLD_POPULATION)


def _with_persons_summed(terms: Terms, impacts: list[Impact]) -> Iterator[Impact]:
    """The one sum allowed: "a girl and her mother" is 2, and "a man and two children" 3."""
    absorbed = 0
    for position, impact in enumerate(impacts):
        count = impact.count
        if count.index < absorbed:
            continue
        total, end = count.quantity.value, count.end
        if impact.subject == "people" and total == 1 and count.subgroup and terms[count.index].has("article"):
            following = {i.count.index: i for i in impacts[position + 1 : position + 6] if i.effect == impact.effect}
            while (listed := terms.skip(end, "and", "comma")) > end:
                start = listed + terms.at(listed).has("possessive")
                if (other := following.get(start)) and other.subject == "people" and other.count.subgroup:
                    total, end = total + (other.count.quantity.value or 0), other.count.end
                elif (
                    start > listed
                    and terms.at(start).has("subgroup")
                    and not terms[start].text.endswith(("s", "children"))
                ):
                    total, end = total + 1, start + 1
                else:
                    break
        if end > count.end:
            absorbed = end
            count = replace(count, quantity=replace(count.quantity, value=total), end=end, subgroup=[])
        yield replace(impact, count=count)


def _denied_together(terms: Terms, impact: Impact) -> Iterator[Impact]:
    """ "No deaths or injuries" is two zeros."""
    yield impact
    index = impact.link.index
    effects = {impact.effect}
    while terms[impact.count.index].has("none", "nobody") and terms.at(index + 1).has("and", "comma"):
        index = terms.skip(index + 1, "and", "comma")
        effect = terms.at(index).meaning.effect
        if impact.subject != "people" or effect not in ("dead", "injured", "missing"):
            return
        if effect not in effects:
            effects.add(effect)
            yield replace(impact, effect=effect, count=replace(impact.count, end=index + 1))
