"""Temperature scaling for choices, and isotonic regression for quantiles (Kuleshov et al., 2018)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.isotonic import IsotonicRegression

TEMPERATURES = (0.2, 10)
QUANTILE_STEPS = np.linspace(0, 1, 101)


class Choices(NamedTuple):
    """Counts or bins, each with its logit."""

    options: list[int]
    logits: list[float]

    def best(self, temperature: float) -> tuple[int, float]:
        index = int(np.argmax(self.logits))
        return self.options[index], float(np.exp(log_softmax(np.divide(self.logits, temperature))[index]))


def fit_temperature(choices: Sequence[Choices], truths: Sequence[int]) -> float:
    """By the likelihood of the best option being right or wrong, since a beam may lack the true count."""
    pairs = list(zip(choices, truths, strict=True))

    def loss(temperature: float) -> float:
        best = ((*own.best(temperature), truth) for own, truth in pairs)
        likelihoods = [confidence if option == truth else 1 - confidence for option, confidence, truth in best]
        return float(-np.log(np.clip(likelihoods, 1e-9, 1)).sum())

    return round(float(minimize_scalar(loss, bounds=TEMPERATURES).x), 3)


def fit_quantiles(stated: Sequence[float]) -> list[float]:
    """For each of QUANTILE_STEPS, the share of true counts that fell at or below that stated quantile."""
    ordered = np.sort(stated)
    shares = np.searchsorted(ordered, ordered, side="right") / len(ordered)
    isotonic = IsotonicRegression(y_min=0, y_max=1).fit([0, *ordered, 1], [0, *shares, 1])
    return [0, *isotonic.predict(QUANTILE_STEPS[1:-1]).round(4).tolist(), 1]
