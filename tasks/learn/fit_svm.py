"""Fit the SVM as the thesis does (its sections 5.5 and 6.3)."""

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
from sklearn.svm import LinearSVC

from tasks.classify.features import ngrams, preprocess
from tasks.classify.model import Svm
from tasks.learn.labelled import LabelledSentence

SEED = 0
COSTS = [10 ** (-step / 3) for step in range(10)]
DECIMALS = 4


def fit_svm(sentences: list[LabelledSentence]) -> Svm:
    vectorizer = CountVectorizer(analyzer=ngrams, min_df=2)
    counts = vectorizer.fit_transform(preprocess(s.analysis) for s in sentences)
    folds = StratifiedGroupKFold(5, shuffle=True, random_state=SEED)
    search = GridSearchCV(LinearSVC(random_state=SEED, max_iter=10_000), {"C": COSTS}, scoring="f1", cv=folds)
    svm = search.fit(counts, [s.is_impact for s in sentences], groups=[s.source for s in sentences]).best_estimator_
    weights = zip(vectorizer.get_feature_names_out(), svm.coef_[0].round(DECIMALS).tolist(), strict=True)
    return Svm(round(float(svm.intercept_[0]), DECIMALS), {gram: weight for gram, weight in weights if weight})
