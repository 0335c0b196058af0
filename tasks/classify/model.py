"""A linear SVM with Platt's scaling, stored as plain JSON so that loading it runs no code."""

import json
import math
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from tasks.classify.features import ngrams, preprocess

SHIPPED_MODEL = Path(__file__).with_name("model.json")
THRESHOLD = 0.5


@dataclass(frozen=True, slots=True)
class Classifier:
    intercept: float
    platt_slope: float
    platt_offset: float
    weights: dict[str, float]

    def probability(self, sentence: str, language: str) -> float:
        # The dot product by hand: importing scikit-learn takes longer than reading ten reports.
        margin = self.intercept + sum(self.weights.get(gram, 0) for gram in ngrams(preprocess(sentence, language)))
        return (1 - math.tanh((self.platt_slope * margin + self.platt_offset) / 2)) / 2

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=0, ensure_ascii=False) + "\n", encoding="utf-8")


@cache
def shipped_classifier() -> Classifier:
    return Classifier(**json.loads(SHIPPED_MODEL.read_bytes()))
