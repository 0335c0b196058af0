"""From the network's logits to what each quantity is, and how sure that is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from tasks.countries import country_named
from tasks.extract.analysis import Analysis, Candidate
from tasks.extract.denials import is_taken_back
from tasks.extract.network import KIND, KINDS, SCOPE, SCOPES, STATUS, STATUSES, Floats, Verdict
from tasks.extract.terms import Terms
from tasks.extract.timing import is_background, year_at
from tasks.vocabulary import FigureStatus, Scope

SUBJECTS_BY_UNIT = {"km": "roads", "ha": "crops", "acre": "crops", "tonne": "crops"}
WORLD_POPULATION = 9e9
OBSERVED, EARLIER = STATUSES.index("observed"), STATUSES.index("earlier")
# The labels were chosen to be hard, so they hold more undated earlier disasters than reports do. In logits.
UNDATED_LEAN = 1.5
# A sentence that opens on an earlier year needs little more to be about that year.
PAST_LEAN = 2
EITHER_DEGREE = [index for index, kind in enumerate(KINDS) if kind and kind[1] == "damaged_or_destroyed"]
ONE_DEGREE = [index for index, kind in enumerate(KINDS) if kind and kind[1] in ("damaged", "destroyed")]


@dataclass(frozen=True, slots=True)
class Decision:
    candidate: Candidate
    subject: str
    effect: str
    status: FigureStatus
    scope: Scope
    confidence: float
    """The probability that subject, effect, value and status are all right."""


def softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers


def decide(analysis: Analysis, verdict: Verdict) -> Iterator[Decision]:
    """The likeliest figure for each candidate, however unlikely."""
    if not analysis.candidates:
        return
    leaning = verdict.candidates.copy()
    past_lean = PAST_LEAN * is_background(analysis.terms, analysis.timeline)
    for candidate, row in zip(analysis.candidates, leaning, strict=True):
        row[STATUS][EARLIER] += past_lean if candidate.status == "earlier" else -UNDATED_LEAN
        if _has_one_degree(analysis, candidate):
            row[KIND][EITHER_DEGREE] = -np.inf
        elif _has_both_degrees(analysis.terms, candidate.count.end):
            row[KIND][ONE_DEGREE] = -np.inf
    kinds, statuses = softmax(leaning[:, KIND]), softmax(leaning[:, STATUS])
    # A description that opens on a day of the disaster's year tells of this disaster.
    terms = analysis.terms
    opens_on_a_day = not analysis.previous_terms and any(
        term.has("date") and year_at(terms, index) == (analysis.timeline.disaster_year or 0)
        for index, term in enumerate(terms)
    )
    # In "54 deaths this year, compared with three in 2018" the doubt is all the second count's.
    is_contrasted = any(term.has("current") for term in terms) and any(
        c.status == "earlier" for c in analysis.candidates
    )
    is_of_this_time = opens_on_a_day or is_contrasted or _opens_on_a_country(analysis)
    for candidate, kind, status, logits in zip(analysis.candidates, kinds, statuses, verdict.candidates, strict=True):
        if is_of_this_time and candidate.status != "earlier":
            status[[OBSERVED, EARLIER]] = status[OBSERVED] + status[EARLIER], 0
        best = int((kind * _possible_kinds(candidate.count.unit)).argmax())
        is_no_count = _is_age(terms, candidate.count.index) or _is_restated_in_no_unit(analysis, candidate)
        named = KINDS[best]
        if named and _is_plausible(candidate) and not is_no_count and not is_taken_back(analysis, candidate, named[1]):
            confidence = float(kind[best] * status.max())
            yield Decision(candidate, *named, STATUSES[status.argmax()], SCOPES[logits[SCOPE].argmax()], confidence)


def decide_by_rule(analysis: Analysis, confidence: float) -> Iterator[Decision]:
    """The rules' own guesses, for text that is no prose."""
    for candidate in analysis.candidates:
        if (guess := candidate.guess) and _is_plausible(candidate):
            yield Decision(candidate, guess.subject, guess.effect, candidate.status, candidate.scope, confidence)


def _opens_on_a_country(analysis: Analysis) -> bool:
    """ "In Kenya, 30 died": the network doubts whose disaster that is, but SQL knows the operation's country."""
    first = next(iter(analysis.names), None)
    return bool(first and first.introduced_at == 0 and country_named(analysis.text[first.start : first.end]))


def _has_one_degree(analysis: Analysis, candidate: Candidate) -> bool:
    """ "Partly damaged", but not "partly or wholly damaged" or "fully and partly damaged"."""
    terms, verb = analysis.terms, candidate.verb
    # "Damaged fully and 300 partly": the other degree has its own count.
    is_after = terms.at(verb + 1).has("partly", "wholly") and terms.at(verb + 3).quantity is not None
    return (
        (is_after or terms.at(verb - 1).has("partly", "wholly"))
        and not (
            terms.at(verb - 2).has("or") or terms.at(verb + 1).has("or") or terms.at(verb - 3).has("partly", "wholly")
        )
        and bool(candidate.guess and candidate.guess.effect != "damaged_or_destroyed")
    )


def _has_both_degrees(terms: Terms, count_end: int) -> bool:
    """ "28 houses were fully and partly damaged", but not "28 fully and partly damaged 90"."""
    start = terms.skip(count_end, "be", "auxiliary")
    first, joint, second, _, following = (terms.at(start + step) for step in range(5))
    is_pair = (first.has("wholly") and second.has("partly")) or (first.has("partly") and second.has("wholly"))
    return is_pair and joint.has("and") and not following.quantity


def _is_age(terms: Terms, index: int) -> bool:
    """ "A 42-year-old was injured" and "Ana Tollen, 46, was killed"."""
    if terms[index].has("article"):
        return False
    name, before, after, verb = (terms.at(index + step) for step in (-2, -1, 1, 2))
    is_aside = (
        before.has("comma") and after.has("comma") and name.text.istitle() and verb.text in ("was", "who", "died")
    )
    return (is_aside and len(terms[index].text) <= 2) or terms.at(terms.skip(index + 1, "hyphen")).has("age")


def _is_restated_in_no_unit(analysis: Analysis, candidate: Candidate) -> bool:
    """The bracket of "200 families (1,000)" may hold people, or last week's count."""
    terms, index = analysis.terms, candidate.count.index
    is_alone = terms.at(index - 1).has("open") and terms.at(index + 1).has("close")
    return is_alone and any(other.count.noun is terms.at(index - 2) for other in analysis.candidates)


@cache
def _possible_kinds(unit: str) -> Floats:
    """Hectares are never people, and a sum with no currency is no loss."""
    subject = None if unit == "count" else SUBJECTS_BY_UNIT.get(unit, "money")
    possible = [kind is not None and (kind[0] == subject if subject else kind[0] != "money") for kind in KINDS]
    return np.array(possible, np.float32)


def _is_plausible(candidate: Candidate) -> bool:
    value = candidate.count.quantity.value or 0
    return candidate.count.unit != "count" or (float(value).is_integer() and value < WORLD_POPULATION)
