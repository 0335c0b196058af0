"""Set what was found in each labelled sentence against its labels."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import reduce
from typing import TypeVar

from tasks.classify.findings import Finding
from tasks.learn.labelled import LabelledFigure, LabelledSentence
from tasks.learn.scores import Prediction, Score
from tasks.records import Mention

Pair = tuple[LabelledSentence, Finding]
Key = tuple[str, str, float | None]
Summed = TypeVar("Summed", Score, list[Prediction])


def by_source(pairs: Iterable[Pair], measure: Callable[[LabelledSentence, Finding], Summed]) -> list[Summed]:
    groups: defaultdict[str, list[Summed]] = defaultdict(list)
    for sentence, finding in pairs:
        groups[sentence.source].append(measure(sentence, finding))
    return [reduce(operator.add, group) for group in groups.values()]


def sentence_score(sentence: LabelledSentence, is_impact: bool) -> Score:
    return Score(is_impact and sentence.is_impact, is_impact, sentence.is_impact)


def observed(figures: Iterable[LabelledFigure | Mention], effect: str | None = None) -> list[Key]:
    return [(f.subject, f.effect, f.value) for f in figures if f.status == "observed" and effect in (None, f.effect)]


def confidences(sentence: LabelledSentence, mentions: list[Mention]) -> list[Prediction]:
    """A figure is right if its subject, effect, value and status all are."""
    unused = Counter((f.subject, f.effect, f.value, f.status) for f in sentence.figures)
    predictions = []
    for mention in mentions:
        key = mention.subject, mention.effect, mention.value, mention.status
        predictions.append(Prediction(mention.confidence, unused[key] > 0))
        unused[key] -= 1
    return predictions
