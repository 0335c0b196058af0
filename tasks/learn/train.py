"""Fit the sentence classifier as the thesis does (its sections 5.5 and 6.3)."""

from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from tasks.classify.features import ngrams, preprocess
from tasks.classify.model import Classifier
from tasks.learn.labelled import LabelledSentence

SEED = 0
COSTS = [10 ** (-step / 3) for step in range(10)]
DECIMALS = 5


def fit_pipeline(sentences: list[LabelledSentence]) -> Pipeline:
    words = [preprocess(sentence.text, sentence.language) for sentence in sentences]
    labels = [sentence.is_impact for sentence in sentences]
    vectorizer = CountVectorizer(analyzer=ngrams, min_df=2)
    counts = vectorizer.fit_transform(words)
    # Sentences of one text resemble each other, so they stay in one fold.
    splitter = StratifiedGroupKFold(5, shuffle=True, random_state=SEED)
    folds = list(splitter.split(counts, labels, [sentence.source for sentence in sentences]))
    search = GridSearchCV(LinearSVC(random_state=SEED, max_iter=10_000), {"C": COSTS}, scoring="f1", cv=folds)
    svm = search.fit(counts, labels).best_estimator_
    return make_pipeline(vectorizer, CalibratedClassifierCV(svm, cv=folds, ensemble=False).fit(counts, labels))


def to_classifier(pipeline: Pipeline) -> Classifier:
    (calibrated,) = pipeline[-1].calibrated_classifiers_
    svm, (platt,) = calibrated.estimator, calibrated.calibrators
    features = pipeline[0].get_feature_names_out()
    return Classifier(
        intercept=round(float(svm.intercept_[0]), DECIMALS),
        platt_slope=round(float(platt.a_), DECIMALS),
        platt_offset=round(float(platt.b_), DECIMALS),
        weights={gram: round(float(weight), DECIMALS) for gram, weight in zip(features, svm.coef_[0], strict=True)},
    )
