"""The thesis's linear SVM, weighed with the network's opinion. It is stored as JSON, so loading it runs no code."""

import json
import math
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from tasks.classify.features import ngrams, preprocess
from tasks.extract.analysis import Analysis
from tasks.extract.network import Verdict
from tasks.sentences.fingerprint import fingerprint

SHIPPED_MODEL = Path(__file__).with_name("model.json")


@dataclass(frozen=True, slots=True)
class Svm:
    intercept: float
    weights: dict[str, float]

    def margin(self, analysis: Analysis) -> float:
        # The dot product by hand: importing scikit-learn takes longer than reading ten reports.
        grams = ngrams(preprocess(analysis))
        return self.intercept + sum(self.weights.get(gram, 0) for gram in grams)


@dataclass(frozen=True, slots=True)
class Classifier:
    """Platt's scaling over two scores."""

    network_weight: float
    svm_weight: float
    offset: float
    svm: Svm

    def logit(self, analysis: Analysis, verdict: Verdict) -> float:
        return self.network_weight * verdict.impact + self.svm_weight * self.svm.margin(analysis) + self.offset

    def probability(self, analysis: Analysis, verdict: Verdict) -> float:
        return sigmoid(self.logit(analysis, verdict))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False) + "\n", encoding="utf-8")


@dataclass(frozen=True, slots=True)
class TaughtClassifier(Classifier):
    """The shipped classifier, with what `impactlake train` added for one lake."""

    adjustments: dict[str, float]
    """To the logit, once for each n-gram that a sentence has."""
    answers: dict[str, bool]
    """By fingerprint. A sentence that people labelled needs no guess."""

    def probability(self, analysis: Analysis, verdict: Verdict) -> float:
        if (answer := self.answers.get(fingerprint(analysis.text))) is not None:
            return float(answer)
        adjustment = sum(self.adjustments.get(gram, 0) for gram in dict.fromkeys(ngrams(preprocess(analysis))))
        return sigmoid(self.logit(analysis, verdict) + adjustment)


def sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


@cache
def shipped_classifier() -> Classifier:
    stored = json.loads(SHIPPED_MODEL.read_bytes())
    return Classifier(**stored | {"svm": Svm(**stored["svm"])})


@cache
def load_classifier(lake_model: Path | None) -> Classifier:
    """A model's file is named by its content, so it can be kept."""
    shipped = shipped_classifier()
    if lake_model is None:
        return shipped
    taught = json.loads(lake_model.read_bytes())
    return TaughtClassifier(shipped.network_weight, shipped.svm_weight, shipped.offset, shipped.svm, **taught)
