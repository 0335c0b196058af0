"""From a question and reports to one answer a report."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import floor, isfinite
from typing import Any, Literal, NamedTuple

from tasks.ask.answerer import Answerer, Guess, Query
from tasks.ask.likely import Passage
from tasks.ask.questions import Question
from tasks.extract.timing import is_background, timeline_of

MOST_SENTENCES = 12
Outcome = Literal["answered", "unsure", "not_stated", "not_read"]


class AskedSentence(NamedTuple):
    text: str
    page: int | None = None
    other_values: Sequence[float] = ()
    """What the extractor took for a forecast or for an earlier disaster's count."""


class AskedReport(NamedTuple):
    document_id: str
    name: str | None
    sentences: list[AskedSentence] | None
    """None if it has no English description."""
    disaster_date: date | None = None
    published: date | None = None
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    question: str
    document_id: str
    name: str | None
    outcome: Outcome
    value: int | None = None
    low: float | None = None
    high: float | None = None
    confidence: float | None = None
    page: int | None = None
    quote: str | None = None


def likely_only(question: Question, report: AskedReport) -> AskedReport:
    """None that is set in an earlier year. Of too many, those with the largest numbers: the largest count decides."""
    if report.sentences is None:
        return report
    timeline = timeline_of(" ".join(own.text for own in report.sentences), report.disaster_date, report.published)
    largest = []
    for sentence in report.sentences:
        passage = Passage(sentence.text)
        if passage.is_likely(question) and not is_background(passage.terms, timeline):
            largest.append((max(passage.amounts(question)), sentence))
    largest.sort(key=lambda pair: -pair[0])
    return report._replace(sentences=[sentence for _, sentence in largest[:MOST_SENTENCES]])


def answer_reports(
    question: Question,
    reports: list[AskedReport],
    answerer: Answerer[Any],
    least_confidence: float,
    track: Callable[[Iterable[Any], int], Iterable[Any]] = lambda raws, total: raws,
) -> list[Answer]:
    """`reports` hold only their likely sentences. One that several reports repeat is read once."""
    texts = list(dict.fromkeys(sentence.text for report in reports for sentence in report.sentences or []))
    raws = track(answerer.score([Query(question.text, text) for text in texts]), len(texts))
    guesses = dict(zip(texts, map(answerer.guess, raws), strict=True))
    return [_answer(question, report, guesses, least_confidence) for report in reports]


def is_borne_out(question: Question, sentence: AskedSentence, guess: Guess) -> bool:
    passage = Passage(sentence.text)
    if guess.low == guess.high:
        return guess.low not in sentence.other_values and passage.bears_out(question, int(guess.low))
    return any(guess.low <= amount <= guess.high for amount in {*passage.amounts(question)} - {*sentence.other_values})


def _answer(question: Question, report: AskedReport, guesses: dict[str, Guess], least_confidence: float) -> Answer:
    answer = Answer(question.text, report.document_id, report.name, "not_stated")
    if report.sentences is None:
        return replace(answer, outcome="not_read")
    stated = [(guesses[own.text], own) for own in report.sentences if is_borne_out(question, own, guesses[own.text])]
    if not stated:
        return answer
    # The largest count decides, sure or not: a smaller one would be a part or an early toll.
    guess, sentence = max(stated, key=lambda pair: (pair[0].low, pair[0].confidence))
    shown = floor(guess.confidence * 1000) / 1000  # so that an unsure answer never seems to reach the threshold
    answer = replace(answer, outcome="unsure", confidence=shown, page=sentence.page, quote=sentence.text)
    if guess.confidence < least_confidence:
        return answer
    if guess.low == guess.high:
        return replace(answer, outcome="answered", value=int(guess.low))
    high = guess.high if isfinite(guess.high) else None
    return replace(answer, outcome="answered", value=guess.value, low=guess.low, high=high)
