"""Fit adjustments on top of the shipped classifier's logit, which stays as it is.

Two things keep them from undoing what it knows. They are held near zero, and the package's written sentences are
rehearsed beside the user's, with the shipped probabilities as their targets.
"""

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
from tasks.learn.scores import Numbers
from tasks.learn.teach.measures import Flags

PRIOR_VARIANCE = 0.1


class Scored(NamedTuple):
    """A row a sentence."""

    ngrams: csr_matrix
    logits: Numbers
    """The shipped classifier's."""
    impacts: Flags

    def rows(self, chosen: Flags | NDArray[np.intp]) -> "Scored":
        return Scored(self.ngrams[chosen], self.logits[chosen], self.impacts[chosen])

    def predicted(self, adjustments: Numbers) -> Flags:
        return np.asarray(self.logits + self.ngrams @ adjustments >= 0)


def score(sentences: list[tuple[Analysis, bool]]) -> tuple[Scored, list[str]]:
    """Also returns the columns' n-grams."""
    analyses = [analysis for analysis, _ in sentences]
    vectorizer = CountVectorizer(analyzer=ngrams, binary=True, dtype=np.float64)
    present = vectorizer.fit_transform(map(preprocess, analyses))
    logits = np.array(list(map(shipped_classifier().logit, analyses, shipped_network().judge(analyses))))
    return Scored(present, logits, np.array([impact for _, impact in sentences])), list(
        vectorizer.get_feature_names_out()
    )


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
