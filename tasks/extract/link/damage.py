"""Read an effect word with its degree: "partly destroyed" is damaged, "fully damaged" destroyed."""

from dataclasses import replace

from tasks.extract.counts import Count
from tasks.extract.link.sentence import BEFORE_EFFECT, BODILY, DAMAGE, CountedSentence, Link, Way
from tasks.extract.terms import Term, Terms

DEGREES = ("wholly", "partly")


def link_to(sentence: CountedSentence, index: int, way: Way) -> Link:
    term = sentence.terms[index]
    if term.has("response"):
        return Link(index, None, way)
    if _is_either(sentence.terms, index):
        return Link(index, None, way)
    if term.meaning.effect not in DAMAGE:
        return Link(index, term.meaning.effect, way)
    effects = {_graded(sentence.terms, i) for i in (index, *_paired(sentence, index))}
    return Link(index, effects.pop() if len(effects) == 1 else "damaged_or_destroyed", way)


def _is_either(terms: Terms, index: int) -> bool:
    """ "500 were killed or injured" gives the number of neither, unless it is none."""
    pairs = ((terms.at(index + step), terms.at(index + 2 * step)) for step in (1, -1))
    effect = terms[index].meaning.effect
    others = {other.meaning.effect for joiner, other in pairs if joiner.has("or")} - {effect}
    is_denied = any(term.has("none", "nobody") for term in terms.before(index, 6))
    return effect in BODILY and not others.isdisjoint(BODILY) and not is_denied


def own_degree(terms: Terms, count: Count) -> Term | None:
    """The "fully" of "28 fully and 922 partly damaged", or the last word of "8 were confirmed" and "5 are children"."""
    index = terms.skip(count.end, "be", "bracketed_rate")
    term, following = terms.at(index), terms.at(index + 1)
    is_shared = following.has("effect") or (following.has("and") and terms.at(index + 2).has(*DEGREES))
    return term if term.has(*DEGREES, "severity", "case_kind", "subgroup") and not is_shared else None


def with_own_degree(terms: Terms, count: Count, link: Link) -> Link:
    degree = own_degree(terms, count)
    if degree and degree.has(*DEGREES) and link.effect in DAMAGE:
        return replace(link, effect="destroyed" if degree.has("wholly") else "damaged")
    return link


def _paired(sentence: CountedSentence, index: int) -> list[int]:
    """The other half of "damaged or destroyed"; not that of "5 were damaged and destroyed 3 cars"."""
    terms, pairs = sentence.terms, []
    for step in (1, -1):
        joiner = terms.skip(index + step, *DEGREES, "severity", step=step)
        other = terms.skip(joiner + step, *DEGREES, "severity", "auxiliary", step=step)
        if terms.at(joiner).has("and") and terms.at(other).meaning.effect in DAMAGE:
            first, second = sorted((index, other))
            owner = sentence.ending_at.get(terms.skip(first - 1, *BEFORE_EFFECT, step=-1))
            if not (owner and not owner.is_other and sentence.takes_object(second)):
                pairs.append(other)
    return pairs


def _graded(terms: Terms, index: int) -> str | None:
    nearby = [terms.at(index - 1), terms.at(index + 1)]
    for step in (1, -1):  # "totally or partially damaged"
        if terms.at(index + step).has(*DEGREES) and terms.at(index + 2 * step).has("and"):
            nearby.append(terms.at(index + 3 * step))
    wholly, partly = (any(term.has(degree) for term in nearby) for degree in DEGREES)
    if wholly and partly:
        return "damaged_or_destroyed"
    return "destroyed" if wholly else "damaged" if partly else terms[index].meaning.effect
