"""The thesis's comparison of classifiers (its chapters 5 and 6)."""

import re
from dataclasses import dataclass
from itertools import product

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from tasks.learn.baselines import TRIGGER_WORDS
from tasks.learn.experiments.corpus import Corpus, simplified
from tasks.learn.experiments.learners import (
    LEARNERS,
    LOGISTIC,
    SVM,
    WORD_PAIRS,
    Counts,
    common_columns,
    count_ngrams,
    fit,
    quiet_fitting,
    tune,
)
from tasks.learn.teach.measures import measured

LIVELIHOOD_WORDS = re.compile("livestock|crop|water supply", re.IGNORECASE)
AFFECTED = re.compile(r"\baffected", re.IGNORECASE)
# Table 6.1: whether "affected" counts, and whether the livelihood words do.
TRIGGER_LISTS = {
    "trigger words": (True, True),
    "trigger words without affected": (False, True),
    "trigger words without livestock, crop, water supply": (True, False),
    "trigger words without affected, livestock, crop, water supply": (False, False),
}
WEIGHTINGS = ("counts", "tf-idf", "binary")


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A row of results.csv."""

    stage: str
    classifier: str
    features: str | None = None
    stemming: bool | None = None
    stop_words_removed: bool | None = None
    weighting: str | None = None
    rare_features_dropped: bool | None = None
    tuned: str | None = None
    feature_count: int | None = None
    train_sentences: int | None = None
    validation_sentences: int
    precision: float
    recall: float
    f1: float


def baselines(corpus: Corpus) -> list[Result]:
    impacts = np.array([example.impact for example in corpus.validation])
    results = []
    for name, choices in TRIGGER_LISTS.items():
        scores = measured(np.array([_is_triggered(example.text, *choices) for example in corpus.validation]), impacts)
        results.append(Result(stage="baseline", classifier=name, validation_sentences=len(impacts), **scores._asdict()))
    return results


def best_baseline(results: list[Result]) -> float:
    return max(result.f1 for result in results if result.stage == "baseline")


def _is_triggered(text: str, with_affected: bool, with_livelihoods: bool) -> bool:
    found = (with_livelihoods or not LIVELIHOOD_WORDS.match(word) for word in TRIGGER_WORDS.findall(text))
    return any(found) or (with_affected and bool(AFFECTED.search(text)))


def compare_learners(corpus: Corpus, features: str, stemming: bool, without_stop_words: bool) -> list[Result]:
    """Four of the 64 settings, which share their counts."""
    counts = count_ngrams(simplified(corpus, stemming, without_stop_words), features)
    return [_result("comparison", learner, counts, features, stemming, without_stop_words) for learner in LEARNERS]


def refine(corpus: Corpus) -> list[Result]:
    """Section 6.3, on the two learners and the features that the thesis went on with."""
    counts = count_ngrams(corpus, WORD_PAIRS)
    return [
        _result(
            "refinement",
            learner,
            _weighted(counts, weighting, drop_rare),
            WORD_PAIRS,
            False,
            False,
            weighting,
            drop_rare,
        )
        for learner, weighting, drop_rare in product((LOGISTIC, SVM), WEIGHTINGS, (False, True))
        if weighting != "counts" or drop_rare  # the comparison has that one
    ]


def _weighted(counts: Counts, weighting: str, drop_rare: bool) -> Counts:
    parts = [counts.train, counts.validation]
    if drop_rare:
        parts = [part[:, common_columns(counts.train)] for part in parts]
    if weighting == "tf-idf":
        parts = list(map(TfidfTransformer().fit(parts[0]).transform, parts))
    elif weighting == "binary":
        parts = [part.sign() for part in parts]
    return counts._replace(train=parts[0], validation=parts[1])


def _result(
    stage: str,
    learner: str,
    counts: Counts,
    features: str,
    stemming: bool,
    without_stop_words: bool,
    weighting: str = "counts",
    drop_rare: bool = False,
) -> Result:
    with quiet_fitting():
        parameters = tune(learner, counts.train, counts.train_impacts)
        model = fit(learner, parameters, counts.train, counts.train_impacts)
    return Result(
        stage=stage,
        classifier=learner,
        features=features,
        stemming=stemming,
        stop_words_removed=without_stop_words,
        weighting=weighting,
        rare_features_dropped=drop_rare,
        tuned=" ".join(f"{name}={value:.2g}" for name, value in parameters.items()),
        feature_count=counts.train.shape[1],
        train_sentences=counts.train.shape[0],
        validation_sentences=counts.validation.shape[0],
        **measured(model.predict(counts.validation), counts.validation_impacts)._asdict(),
    )
