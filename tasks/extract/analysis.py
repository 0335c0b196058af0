"""All that the grammar and the word lists can say of a sentence, before the network decides."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from tasks.extract.counts import Count, find_counts
from tasks.extract.link.impacts import find_impacts
from tasks.extract.link.sentence import Impact
from tasks.extract.numbers import read_numbers
from tasks.extract.places import Place, find_names
from tasks.extract.scope import parts
from tasks.extract.terms import Terms, find_terms
from tasks.extract.timing import Timeline, is_background, status_of
from tasks.sentences.language import sentence_language
from tasks.vocabulary import FigureStatus, Scope

LEAST_TABLE_PAIRS = 3
TABLE_ROW_TERMS = 8


@dataclass(frozen=True, slots=True)
class Candidate:
    """A quantity that may be a figure, and what the rules guess it to be."""

    count: Count
    guess: Impact | None
    status: FigureStatus
    scope: Scope

    @property
    def verb(self) -> int:
        """The index of the term that seems to say what happened."""
        return self.guess.link.index if self.guess else self.count.end - 1


@dataclass(frozen=True, slots=True)
class Analysis:
    text: str
    language: str
    timeline: Timeline
    terms: Terms
    candidates: list[Candidate]
    previous_terms: Terms
    names: list[Place]
    country: str | None
    """The operation's, by its ISO3 code."""

    def term_at(self, offset: int) -> int:
        """The index of the term that holds a character."""
        return bisect_right(self.terms, offset, key=lambda term: term.end)


def analyse(
    sentences: Iterable[str], report_language: str, timeline: Timeline, country: str | None = None
) -> list[Analysis]:
    """`sentences` follow each other in one report."""
    analyses, previous = [], Terms()
    for text in sentences:
        language = sentence_language(text, report_language)
        terms = read_numbers(find_terms(text, language), text, language)
        candidates = _candidates(terms, timeline, is_background(previous, timeline))
        names = list(find_names(text, language))
        analyses.append(Analysis(text, language, timeline, terms, candidates, previous, names, country))
        previous = terms
    return analyses


def _candidates(terms: Terms, timeline: Timeline, after_background: bool) -> list[Candidate]:
    in_table = _flattened_table(terms)
    counts = [count for count in find_counts(terms) if count.index not in in_table]
    impacts = find_impacts(terms, counts)
    guesses = {impact.count.index: (impact, part) for impact, part in zip(impacts, parts(terms, impacts), strict=True)}
    candidates = []
    for count in counts:
        for own in (count, *_inner_counts(terms, count)):
            guess, is_part = guesses.get(own.index, (None, False))
            status = status_of(terms, own.index, guess.link.index if guess else own.index, timeline, after_background)
            candidates.append(Candidate(guess.count if guess else own, guess, status, "part" if is_part else "total"))
    return candidates


def _flattened_table(terms: Terms) -> set[int]:
    """The indexes of a table that was pasted in as text. Nothing shows any more which column a number was in."""
    is_number = [bool(term.quantity) and term.text[0].isdigit() for term in terms]
    side_by_side = [index for index, pair in enumerate(pairwise(is_number)) if all(pair)]
    if len(side_by_side) < LEAST_TABLE_PAIRS:
        return set()
    return {near for index in side_by_side for near in range(index - TABLE_ROW_TERMS, index + TABLE_ROW_TERMS)}


def _inner_counts(terms: Terms, count: Count) -> list[Count]:
    """The 950 of "28 of the 950 houses", and the 247 of "100 hectares (247 acres)"."""
    inner = ((index, terms[index], terms.at(index + 1)) for index in range(count.index + 1, min(count.end, len(terms))))
    return [
        replace(count, index=index, quantity=term.quantity, unit=after.meaning.unit or count.unit)
        for index, term, after in inner
        if term.quantity and not term.has("article") and (count.unit == "count" or after.has("unit"))
    ]
