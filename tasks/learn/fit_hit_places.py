"""Fit the model of tasks/classify/hit_places.py. It reads the network's states, so it follows each new network."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from tasks.classify.findings import judged_sentences
from tasks.classify.hit_places import HitModel, pooled_scores
from tasks.classify.model import Classifier
from tasks.classify.name_clues import JudgedSentence, name_clues
from tasks.countries import country_named
from tasks.extract.network import Network, Verdict
from tasks.learn.labelled import LabelledText

COST = 0.2
# How far a state, in standard deviations, weighs against a clue.
STATE_SIZE = 0.08
# A text with more names than this counts less for each, so that a few long lists do not decide.
FULL_WEIGHT_NAMES = 20
LEAST_WEIGHT = 0.005
DECIMALS = 4
_Judged = tuple[LabelledText, list[JudgedSentence], list[Verdict]]


def fit_hit_model(
    training: list[LabelledText], tuning: list[LabelledText], network: Network, classifier: Classifier
) -> HitModel:
    def judged(text: LabelledText) -> _Judged:
        verdicts = network.judge(text.analyses)
        return text, judged_sentences(text.analyses, verdicts, classifier), verdicts

    model = _fit_mentions(list(map(judged, training)))
    return replace(model, pooling=_fit_pooling(model, list(map(judged, tuning))))


def _fit_mentions(texts: list[_Judged]) -> HitModel:
    vectorizer = DictVectorizer()
    clues = vectorizer.fit_transform(
        shared | own for _, sentences, _ in texts for shared, names in name_clues(sentences) for own in names
    )
    states = np.vstack([verdict.names for _, _, verdicts in texts for verdict in verdicts])
    mean, scale = states.mean(axis=0), STATE_SIZE / states.std(axis=0)
    fitted = LogisticRegression(C=COST, max_iter=500).fit(
        sparse.hstack([clues, (states - mean) * scale]).tocsr(),
        [hit for text, _, _ in texts for sentence in text.hit for hit in sentence],
        sample_weight=[weight for text, _, _ in texts for weight in _weights(text)],
    )
    clue_weights, state_weights = np.split(fitted.coef_[0], [clues.shape[1]])
    named = zip(vectorizer.get_feature_names_out(), clue_weights.round(DECIMALS).tolist(), strict=True)
    return HitModel(
        {clue: weight for clue, weight in named if abs(weight) >= LEAST_WEIGHT},
        (state_weights * scale).round(DECIMALS).tolist(),
        round(float(fitted.intercept_[0] - mean @ (state_weights * scale)), DECIMALS),
        pooling=[],
    )


def _weights(text: LabelledText) -> list[float]:
    """Countries are not labelled."""
    names = [analysis.text[name.start : name.end] for analysis in text.analyses for name in analysis.names]
    return [0 if country_named(name) else min(1, (FULL_WEIGHT_NAMES / len(names)) ** 0.5) for name in names]


def _fit_pooling(model: HitModel, texts: list[_Judged]) -> list[float]:
    scores, labels = [], []
    for text, sentences, verdicts in texts:
        logits = [[hit.logit for hit in own] for own in model.judge_mentions(sentences, verdicts)]
        hit = pooled_scores(text.analyses, [list(map(float, own)) for own in text.hit])
        for name, own in pooled_scores(text.analyses, logits).items():
            if not country_named(name):
                scores.append(own)
                labels.append(hit[name][0])
    fitted = LogisticRegression().fit(scores, labels)
    pooling: list[float] = np.append(fitted.coef_, fitted.intercept_).round(DECIMALS).tolist()
    return pooling
