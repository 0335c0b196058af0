"""Fit adjustments on top of the shipped classifier's logit, which stays as it is.

Two things keep them from undoing what it knows. They are held near zero, and the package's written sentences are
rehearsed beside the user's, with the shipped probabilities as their targets.
"""

from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, vstack
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

from tasks.classify.features import ngrams, preprocess
from tasks.classify.model import shipped_classifier
from tasks.extract.analysis import Analysis
from tasks.extract.network import shipped_network
from tasks.learn.fit_svm import DECIMALS
from tasks.learn.labelled import written_sentences
from tasks.learn.scores import Numbers
from tasks.learn.teach.measures import Flags

# Of an adjustment. Chosen on the `tune` split, among 0.03 to 30.
PRIOR_VARIANCE = 3


class Judged(NamedTuple):
    words: list[str]
    logit: float
    """The shipped classifier's."""
    impact: bool


class Scored(NamedTuple):
    """A row a sentence."""

    ngrams: csr_matrix
    logits: Numbers
    impacts: Flags

    def rows(self, chosen: Flags | NDArray[np.intp]) -> "Scored":
        return Scored(self.ngrams[chosen], self.logits[chosen], self.impacts[chosen])

    def predicted(self, adjustments: Numbers) -> Flags:
        return np.asarray(self.logits + self.ngrams @ adjustments >= 0)


def judge(analyses: list[Analysis], impacts: list[bool]) -> list[Judged]:
    logits = map(shipped_classifier().logit, analyses, shipped_network().judge(analyses))
    return list(map(Judged, map(preprocess, analyses), logits, impacts))


@cache
def known_sentences() -> list[Judged]:
    """The part of the shipped model's training data that ships with it."""
    written = written_sentences("train")
    return judge([sentence.analysis for sentence in written], [sentence.is_impact for sentence in written])


def vectorise(*groups: list[Judged]) -> tuple[list[Scored], list[str]]:
    """The groups share their columns, whose n-grams are returned too."""
    vectorizer = CountVectorizer(analyzer=ngrams, binary=True, dtype=np.float64)
    words, logits, impacts = zip(*chain(*groups), strict=True)
    everything = Scored(vectorizer.fit_transform(words), np.array(logits), np.array(impacts))
    owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    return [everything.rows(owners == owner) for owner in range(len(groups))], list(vectorizer.get_feature_names_out())


def fit_adjustments(taught: Scored, rehearsed: Scored) -> Numbers:
    """Logistic regression with the shipped logit as its offset, which scikit-learn's does not take."""
    adjustments = np.zeros(taught.ngrams.shape[1])
    columns = taught.ngrams.getnnz(axis=0) > 0
    if not columns.any():
        return adjustments
    present = vstack([taught.ngrams, rehearsed.ngrams], format="csr")[:, columns]
    offsets = np.concatenate([taught.logits, rehearsed.logits])
    targets = np.concatenate([taught.impacts, expit(rehearsed.logits)])

    def loss_and_gradient(weights: Numbers) -> tuple[float, Numbers]:
        logits = offsets + present @ weights
        loss = (np.logaddexp(0, logits) - targets * logits).sum() + weights @ weights / (2 * PRIOR_VARIANCE)
        return loss, present.T @ (expit(logits) - targets) + weights / PRIOR_VARIANCE

    with threadpool_limits(1):
        adjustments[columns] = minimize(loss_and_gradient, adjustments[columns], jac=True, method="L-BFGS-B").x
    return adjustments.round(DECIMALS)
