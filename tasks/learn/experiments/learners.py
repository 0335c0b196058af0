"""The thesis's feature sets and learners, with its settings (section 5.5)."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from tasks.classify.features import ngrams
from tasks.learn.experiments.corpus import FOLDS, Corpus
from tasks.learn.fit_svm import COSTS, SEED
from tasks.learn.teach.measures import Flags, measured

WORD_PAIRS, SVM, LOGISTIC = "word 2-grams", "linear SVM", "logistic regression"
# Each includes the shorter n-grams.
FEATURES: dict[str, dict[str, Any]] = {
    "word 1-grams": {"analyzer": list},
    WORD_PAIRS: {"analyzer": ngrams},
    "character 3-grams": {"analyzer": "char", "ngram_range": (1, 3), "preprocessor": " ".join},
    "character 5-grams": {"analyzer": "char", "ngram_range": (1, 5), "preprocessor": " ".join},
}
# Each with the values that cross-validation chooses from, the simplest model first.
LEARNERS: dict[str, tuple[Any, list[dict[str, float]]]] = {
    "naive Bayes": (MultinomialNB(alpha=1), [{}]),
    LOGISTIC: (LogisticRegression(C=1e6, l1_ratio=1, solver="liblinear", random_state=SEED), [{}]),
    "SGD": (SGDClassifier(loss="log_loss", random_state=SEED), [{"alpha": 10.0**-power} for power in range(7)]),
    # The tolerance is LIBLINEAR's own default; scikit-learn's takes many times as long on characters.
    SVM: (LinearSVC(dual=True, tol=0.1, random_state=SEED), [{"C": cost} for cost in sorted(COSTS)]),
}


class Counts(NamedTuple):
    """A row a sentence, a column an n-gram of the training part."""

    train: csr_matrix
    validation: csr_matrix
    train_impacts: Flags
    validation_impacts: Flags


def count_ngrams(corpus: Corpus, features: str) -> Counts:
    vectorizer = CountVectorizer(**FEATURES[features], dtype=np.float64)
    return Counts(
        vectorizer.fit_transform(example.words for example in corpus.train),
        vectorizer.transform(example.words for example in corpus.validation),
        np.array([example.impact for example in corpus.train]),
        np.array([example.impact for example in corpus.validation]),
    )


def common_columns(counts: csr_matrix) -> Flags:
    """The n-grams that more than one sentence has; all of them, if there is none such."""
    is_common: Flags = counts.getnnz(axis=0) > 1
    return is_common if is_common.any() else ~is_common


@contextmanager
def quiet_fitting() -> Iterator[None]:
    """A search tries values at which a learner does not converge; they lose, and need no warning."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1):
        yield


def fit(learner: str, parameters: dict[str, float], counts: csr_matrix, impacts: Flags) -> Any:
    return clone(LEARNERS[learner][0]).set_params(**parameters).fit(counts, impacts)


def tune(learner: str, counts: csr_matrix, impacts: Flags) -> dict[str, float]:
    """The parameters with the best F1 in stratified cross-validation."""
    grid = LEARNERS[learner][1]
    folds = min(FOLDS, impacts.sum(), (~impacts).sum())
    if len(grid) == 1 or folds < 2:
        return grid[-1]
    f1s = np.zeros(len(grid))
    for inside, outside in StratifiedKFold(folds, shuffle=True, random_state=SEED).split(counts, impacts):
        training, held_out = (counts[inside], impacts[inside]), counts[outside]
        f1s += [measured(fit(learner, tried, *training).predict(held_out), impacts[outside]).f1 for tried in grid]
    return grid[f1s.argmax()]
