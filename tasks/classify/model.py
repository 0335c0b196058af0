"""The thesis's linear SVM, weighed with the network's opinion. It is stored as JSON, so loading it runs no code."""

import json
import math
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from tasks.classify.features import ngrams, preprocess
from tasks.extract.analysis import Analysis
from tasks.extract.network import Verdict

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

    def probability(self, analysis: Analysis, verdict: Verdict) -> float:
        return sigmoid(self.network_weight * verdict.impact + self.svm_weight * self.svm.margin(analysis) + self.offset)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False) + "\n", encoding="utf-8")


def sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


@cache
def shipped_classifier() -> Classifier:
    stored = json.loads(SHIPPED_MODEL.read_bytes())
    return Classifier(**stored | {"svm": Svm(**stored["svm"])})
