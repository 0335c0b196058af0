"""The logarithm of the count, as the mean of a normal distribution."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tasks.ask.answerer import Guess
from tasks.ask.models.calibration import QUANTILE_STEPS, fit_quantiles
from tasks.ask.models.encoder import EncoderAnswerer

HIDDEN_WIDTH = 128
FACTOR = 2
"""A guess's range is from its count over this to its count times this."""
LARGEST_LOG = 23
LOSS_MEMORY = 0.9


class Regression(EncoderAnswerer[float]):
    formulation = "regression"

    def new_head(self, width: int) -> nn.Module:
        return nn.Sequential(nn.Linear(width, HIDDEN_WIDTH), nn.ReLU(), nn.Linear(HIDDEN_WIDTH, 1))

    def loss(self, inputs: Any, counts: list[int]) -> Tensor:
        loss = nn.functional.mse_loss(self.outputs(inputs)[:, 0], torch.tensor(counts).log1p())
        # The distribution's variance is the squared error of the last batches.
        variance = self.settings.get("variance", loss.item())
        self.settings["variance"] = LOSS_MEMORY * variance + (1 - LOSS_MEMORY) * loss.item()
        return loss

    def score_batch(self, inputs: Any) -> list[float]:
        return self.outputs(inputs)[:, 0].tolist()

    def quantile(self, raw: float, count: float) -> float:
        """The probability of a count up to this one."""
        if count <= -1:
            return 0
        return float(
            np.interp(self._normal(raw, count), QUANTILE_STEPS, self.settings.get("quantiles", QUANTILE_STEPS))
        )

    def _normal(self, raw: float, count: float) -> float:
        return NormalDist(raw, math.sqrt(self.settings.get("variance", 1)) + 1e-6).cdf(math.log1p(count))

    def guess(self, raw: float) -> Guess:
        count = round(math.expm1(min(max(raw, 0), LARGEST_LOG)))
        low, high = math.ceil(count / FACTOR), count * FACTOR
        return Guess(count, low, high, self.quantile(raw, high + 0.5) - self.quantile(raw, low - 0.5 if low else -1))

    def calibrate(self, raws: Sequence[float], truths: Sequence[int]) -> None:
        self.settings["quantiles"] = fit_quantiles(list(map(self._normal, raws, truths)))
        self.is_calibrated = True
