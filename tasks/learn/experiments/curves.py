"""Learning curves: the thesis's simulated labelling (its chapter 8), and self-training (section 7.2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tasks.learn.experiments.corpus import Corpus
from tasks.learn.experiments.learners import SVM, WORD_PAIRS, common_columns, count_ngrams, fit, quiet_fitting, tune
from tasks.learn.scores import Numbers
from tasks.learn.teach.measures import Flags, Measured, measured
from tasks.learn.teach.sampling import ranked, unlike_each_other, wording

BATCH = 27
# A larger labelled set grows by a share of itself, so that the work stays in proportion to the pool.
GROWTH = 0.02
TARGET_SHARE = 0.2
SELF_TRAINING_ROUNDS = 2
# Beyond the margin a sentence teaches an SVM nothing, so "confident" starts inside it.
CONFIDENT_MARGIN = 0.5
SELF_TRAINED_EVERY = 4
BY_OPERATION, UNLIKE = "by operation", "uncertainty, no near-duplicates"
STRATEGIES = (BY_OPERATION, "random", "relevance", "uncertainty", UNLIKE)
SELF_TRAINED = {name: f"{name} + self-training" for name in ("random", "uncertainty")}
Rows = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Point:
    """A row of results.csv."""

    strategy: str
    seed: int
    step: int
    labels: int
    impact_share: float
    precision: float
    recall: float
    f1: float


class Boundary(NamedTuple):
    weights: Numbers
    intercept: float

    def margins(self, counts: csr_matrix) -> Numbers:
        return np.asarray(counts @ self.weights + self.intercept)


class Pool:
    """The training part, whose labels a strategy learns only by asking. The model is the thesis's final one."""

    def __init__(self, corpus: Corpus) -> None:
        self.counts = count_ngrams(corpus, WORD_PAIRS)
        self.size = len(corpus.train)
        self.target = max(round(TARGET_SHARE * self.size), 1)
        self._wordings = [wording(example.words) for example in corpus.train]
        self._operations = np.unique([example.operation for example in corpus.train], return_inverse=True)[1]
        everything = np.arange(self.size)
        with quiet_fitting():
            self._full_parameters = self._tune(everything)
            self.full = self._validate(self._fit(everything, self.counts.train_impacts, self._full_parameters))

    def sizes(self) -> list[int]:
        sizes = [min(BATCH, self.target)]
        while sizes[-1] < self.size:
            sizes.append(min(sizes[-1] + max(sizes[0], round(GROWTH * sizes[-1])), self.size))
        return sorted({*sizes, self.target})

    def points(self, strategy: str, seed: int) -> Iterator[Point]:
        random = np.random.default_rng(seed)
        is_labelled, margins = np.zeros(self.size, bool), np.zeros(self.size)
        parameters, tuned_at = self._full_parameters, 0
        operation_ranks = random.permutation(self._operations.max() + 1)[self._operations]
        for step, size in enumerate(self.sizes()):
            if strategy == BY_OPERATION:
                is_labelled = operation_ranks <= np.sort(operation_ranks)[size - 1]
            else:
                # The first batch is random, and the same for each strategy.
                is_labelled[self._ask(strategy if step else "random", is_labelled, margins, size, random)] = True
            rows = np.flatnonzero(is_labelled)
            impacts = self.counts.train_impacts[rows]
            # Tuning takes fifty fits, so it waits until the labels have doubled.
            if len(rows) == self.size:
                parameters = self._full_parameters
            elif len(rows) >= 2 * tuned_at:
                parameters, tuned_at = self._tune(rows), len(rows)
            boundary = self._fit(rows, impacts, parameters)
            margins = boundary.margins(self.counts.train)
            models = {strategy: boundary}
            if strategy in SELF_TRAINED and (step % SELF_TRAINED_EVERY == 0 or size in (self.target, self.size)):
                models[SELF_TRAINED[strategy]] = self._self_train(boundary, is_labelled, parameters)
            for name, model in models.items():
                yield Point(name, seed, step, len(rows), float(impacts.mean()), *self._validate(model))

    def _ask(self, strategy: str, is_labelled: Flags, margins: Numbers, size: int, random: np.random.Generator) -> Rows:
        unlabelled, wanted = np.flatnonzero(~is_labelled), size - int(is_labelled.sum())
        in_order = unlabelled[ranked(margins[unlabelled], "uncertainty" if strategy == UNLIKE else strategy, random)]
        if strategy == UNLIKE:
            unlike = unlike_each_other(in_order, wanted, self._wordings.__getitem__)
            in_order = np.concatenate([unlike, in_order[~np.isin(in_order, unlike)]])
        return in_order[:wanted]

    def _self_train(self, boundary: Boundary, is_labelled: Flags, parameters: dict[str, float]) -> Boundary:
        """Refit with the unlabelled sentences that the model is sure of, under the labels that it gives them."""
        for _ in range(SELF_TRAINING_ROUNDS):
            margins = boundary.margins(self.counts.train)
            rows = np.flatnonzero(is_labelled | (abs(margins) >= CONFIDENT_MARGIN))
            boundary = self._fit(rows, np.where(is_labelled, self.counts.train_impacts, margins > 0)[rows], parameters)
        return boundary

    def _tune(self, rows: Rows) -> dict[str, float]:
        counts = self.counts.train[rows]
        return tune(SVM, counts[:, common_columns(counts)], self.counts.train_impacts[rows])

    def _fit(self, rows: Rows, impacts: Flags, parameters: dict[str, float]) -> Boundary:
        counts, weights = self.counts.train[rows], np.zeros(self.counts.train.shape[1])
        if impacts.all() or not impacts.any():
            return Boundary(weights, 1 if impacts.all() else -1)
        columns = common_columns(counts)
        svm = fit(SVM, parameters, counts[:, columns], impacts)
        weights[columns] = svm.coef_[0]
        return Boundary(weights, svm.intercept_[0])

    def _validate(self, boundary: Boundary) -> Measured:
        return measured(boundary.margins(self.counts.validation) > 0, self.counts.validation_impacts)


def learning_curve(pool: Pool, strategy: str, seed: int) -> list[Point]:
    with quiet_fitting():
        return list(pool.points(strategy, seed))
