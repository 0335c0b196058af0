"""The paper's measures of accuracy and calibration."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from tasks.ask.answerer import Answerer, Guess
from tasks.ask.bins import BINS, bin_of
from tasks.learn.scores import BINS as CONFIDENCE_BINS
from tasks.learn.scores import Prediction, binned

QUANTILES = np.arange(1, CONFIDENCE_BINS + 1) / CONFIDENCE_BINS


@dataclass(frozen=True)
class Accuracy:
    exact_match: float | None
    digit_f1: float | None
    log_error: float | None
    """The mean squared error of log(1 + count). These three are None for a model that gives only a range."""
    bin_accuracy: float
    confusion: list[list[int]]
    """A row a true bin, a column a guessed one."""


@dataclass(frozen=True)
class Reliability:
    """The points of a reliability diagram, and their weighted distance from its diagonal."""

    error: float
    stated: list[float]
    observed: list[float]
    weights: list[float]


def digit_f1(guessed: int, truth: int) -> float:
    """The F1 of the two numbers' digits, as bags."""
    own, true = Counter(str(guessed)), Counter(str(truth))
    return 2 * (own & true).total() / (own.total() + true.total())


def accuracy(guesses: Sequence[Guess], truths: Sequence[int]) -> Accuracy:
    confusion = np.zeros((len(BINS), len(BINS)), int)
    for guess, truth in zip(guesses, truths, strict=True):
        confusion[bin_of(truth), bin_of(guess.low if guess.value is None else guess.value)] += 1
    pairs = [(guess.value, truth) for guess, truth in zip(guesses, truths, strict=True) if guess.value is not None]
    return Accuracy(
        fmean(value == truth for value, truth in pairs) if pairs else None,
        fmean(digit_f1(*pair) for pair in pairs) if pairs else None,
        fmean((math.log1p(value) - math.log1p(truth)) ** 2 for value, truth in pairs) if pairs else None,
        float(confusion.trace() / len(truths)),
        confusion.tolist(),
    )


def reliability(answerer: Answerer[Any], raws: Sequence[Any], truths: Sequence[int]) -> Reliability:
    """The quantile calibration error for regression, and the expected calibration error for all else."""
    if quantile := getattr(answerer, "quantile", None):
        return quantile_reliability(list(map(quantile, raws, truths)))
    guesses = zip(map(answerer.guess, raws), truths, strict=True)
    return expected_reliability([Prediction(guess.confidence, guess.holds(truth)) for guess, truth in guesses])


def expected_reliability(predictions: list[Prediction]) -> Reliability:
    bins = binned(predictions)
    sizes, stated, came_true = bins[:, bins[0] > 0]
    return _reliability(stated / sizes, came_true / sizes, sizes / sizes.sum())


def quantile_reliability(quantiles: Sequence[float]) -> Reliability:
    """`quantiles` say where in its stated distribution each true count fell."""
    observed = (np.array(quantiles)[:, None] <= QUANTILES).mean(axis=0)
    return _reliability(QUANTILES, observed, np.full(len(QUANTILES), 1 / len(QUANTILES)))


def _reliability(stated: Any, observed: Any, weights: Any) -> Reliability:
    return Reliability(float(abs(stated - observed) @ weights), stated.tolist(), observed.tolist(), weights.tolist())
