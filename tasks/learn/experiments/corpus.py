"""Labelled sentences, preprocessed and split as in the thesis's sections 5.1, 5.4 and 5.6."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

import snowballstemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from tasks.classify.features import preprocess
from tasks.errors import ImpactlakeError
from tasks.extract.analysis import analyse
from tasks.extract.timing import timeline_of
from tasks.learn.teach.label_files import (
    Record,
    date_field,
    impact_field,
    read_records,
    require_both_classes,
    text_field,
)

LEAST_SENTENCES = 40
MOST_SENTENCES = 100_000
FOLDS = 5


class Example(NamedTuple):
    text: str
    impact: bool
    operation: str
    day: date | None
    words: tuple[str, ...] = ()


class Corpus:
    """Oldest first. Not a dataclass: Prefect walks through the fields of those at every call of a task."""

    def __init__(self, train: list[Example], validation: list[Example]) -> None:
        self.train = train
        self.validation = validation


def read_corpus(path: Path, validation_share: float) -> Corpus:
    examples = read_records(path, _example)
    if not LEAST_SENTENCES <= len(examples) <= MOST_SENTENCES:
        needed = f"an experiment takes {LEAST_SENTENCES} to {MOST_SENTENCES:,}"
        raise ImpactlakeError(f"{path} has {len(examples):,} labelled sentences; {needed}")
    require_both_classes([example.impact for example in examples], FOLDS + 1, f"the sentences in {path}")
    operations = _oldest_first(examples)
    if len(operations) < 2:
        raise ImpactlakeError(f"{path} has one operation; the latest are held out, so it needs two or more")
    latest = _latest(operations, Counter(example.operation for example in examples), validation_share)
    examples.sort(key=lambda example: (operations[example.operation], example.day or date.min))
    whole = Corpus([e for e in examples if e.operation not in latest], [e for e in examples if e.operation in latest])
    return _checked(_reworded(whole, _preprocessed))


def _checked(corpus: Corpus) -> Corpus:
    distinct = "distinct sentences (numbers and places aside)"
    require_both_classes([e.impact for e in corpus.train], FOLDS, f"the older operations' {distinct}")
    require_both_classes([e.impact for e in corpus.validation], 1, f"the latest operations' {distinct}")
    return corpus


def simplified(corpus: Corpus, stemming: bool, without_stop_words: bool) -> Corpus:
    stem = cache(snowballstemmer.stemmer("porter").stemWord) if stemming else str
    dropped = ENGLISH_STOP_WORDS if without_stop_words else frozenset()
    return _checked(_reworded(corpus, lambda example: [stem(word) for word in example.words if word not in dropped]))


def _example(record: Record) -> Example:
    text, operation = text_field(record, "text"), text_field(record, "operation").upper()
    return Example(text, impact_field(record), operation, date_field(record, "date"))


def _oldest_first(examples: list[Example]) -> dict[str, int]:
    """Each operation's rank by its first date. Those without one come first, in the file's order."""
    starts: dict[str, list[date]] = {}
    for example in examples:
        starts.setdefault(example.operation, []).extend(filter(None, [example.day]))
    in_order = sorted(starts, key=lambda operation: min(starts[operation], default=date.min))
    return {operation: rank for rank, operation in enumerate(in_order)}


def _latest(operations: dict[str, int], sizes: Counter[str], share: float) -> set[str]:
    latest, wanted = set(), share * sizes.total()
    for operation in reversed(list(operations)[1:]):
        if wanted > 0:
            latest.add(operation)
            wanted -= sizes[operation]
    return latest


def _preprocessed(example: Example) -> list[str]:
    return preprocess(analyse([example.text], "en", timeline_of(example.text, None, None))[0])


def _reworded(corpus: Corpus, words_of: Callable[[Example], list[str]]) -> Corpus:
    """Of sentences that come to have the same words the oldest stays, so none is in both parts."""
    seen: set[tuple[str, ...]] = set()

    def unseen(examples: list[Example]) -> list[Example]:
        kept = []
        for example in examples:
            if (words := tuple(words_of(example))) not in seen:
                seen.add(words)
                kept.append(example._replace(words=words))
        return kept

    return Corpus(unseen(corpus.train), unseen(corpus.validation))
