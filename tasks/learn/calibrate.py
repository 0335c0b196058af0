"""Turn the models' scores into probabilities, on sentences that they were not trained on."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from tasks.classify.model import Classifier, Svm
from tasks.extract.decisions import decide
from tasks.extract.mentions import sentence_mentions
from tasks.extract.network import Verdict
from tasks.learn.labelled import LabelledSentence
from tasks.learn.prose_scores import confidences

TEMPERATURES = [step / 20 for step in range(16, 61)]
Judged = list[tuple[LabelledSentence, Verdict]]


def fit_classifier(judged: Judged, svm: Svm) -> Classifier:
    scores = [(verdict.impact, svm.margin(sentence.analysis)) for sentence, verdict in judged]
    platt = LogisticRegression().fit(scores, [sentence.is_impact for sentence, _ in judged])
    network_weight, svm_weight, offset = np.append(platt.coef_, platt.intercept_).round(4).tolist()
    return Classifier(network_weight, svm_weight, offset, svm)


def fit_temperature(judged: Judged) -> float:
    """What to divide the figures' logits by, so that their mean confidence is the share that is right."""

    def gap(temperature: float) -> float:
        predictions = []
        for sentence, verdict in judged:
            decisions = decide(sentence.analysis, replace(verdict, candidates=verdict.candidates / temperature))
            predictions += confidences(sentence, sentence_mentions(sentence.analysis, decisions))
        return abs(sum(confidence - is_right for confidence, is_right in predictions))

    return min(TEMPERATURES, key=gap)
