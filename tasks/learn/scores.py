"""Precision, recall and calibration, with bootstrap intervals."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
BINS = 10
Numbers = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Score:
    right: int = 0
    found: int = 0
    labelled: int = 0

    @classmethod
    def of(cls, found: Iterable[Hashable], labelled: Iterable[Hashable]) -> Self:
        found, labelled = Counter(found), Counter(labelled)
        return cls((found & labelled).total(), found.total(), labelled.total())

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.found + other.found, self.labelled + other.labelled)


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Prediction(NamedTuple):
    probability: float
    came_true: bool


def precision_recall_f1(groups: list[Score]) -> tuple[Estimate, Estimate, Estimate]:
    """`groups` are resampled whole: a text's sentences, or a report's figures."""
    counts = np.array([astuple(group) for group in groups], float)
    return (
        _bootstrap(counts, lambda sums: sums[:, 0] / np.maximum(sums[:, 1], 1)),
        _bootstrap(counts, lambda sums: sums[:, 0] / np.maximum(sums[:, 2], 1)),
        _bootstrap(counts, lambda sums: 2 * sums[:, 0] / np.maximum(sums[:, 1] + sums[:, 2], 1)),
    )


def calibration_error(groups: list[list[Prediction]]) -> Estimate:
    """The mean gap between probability and outcome, over bins of equal width weighed by their size."""
    bins = np.array([binned(group) for group in groups])
    return _bootstrap(bins, lambda sums: abs(sums[:, 1] - sums[:, 2]).sum(axis=1) / sums[:, 0].sum(axis=1).clip(1))


def binned(predictions: list[Prediction]) -> Numbers:
    """Three rows, a column a bin: its size, the sum of its probabilities, and how many came true."""
    probabilities, outcomes = np.array(predictions, float).reshape(-1, 2).T
    bins = (probabilities * BINS).astype(int).clip(max=BINS - 1)
    return np.array([np.bincount(bins, weights, BINS) for weights in (None, probabilities, outcomes)], float)


def cohens_kappa(pairs: list[tuple[Hashable, Hashable]]) -> float:
    first, second = (Counter(answers) for answers in zip(*pairs, strict=True))
    by_chance = sum(first[answer] * second[answer] for answer in first) / len(pairs) ** 2
    return (sum(one == other for one, other in pairs) / len(pairs) - by_chance) / (1 - by_chance)


def _bootstrap(groups: Numbers, statistic: Callable[[Numbers], Numbers]) -> Estimate:
    size = len(groups)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    values = statistic(np.tensordot(np.vstack([np.ones(size), draws]), groups, 1))
    return Estimate(*(round(float(value), 3) for value in (values[0], *np.quantile(values[1:], [0.025, 0.975]))))
