"""Which range the count is in."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from tasks.ask.answerer import Guess
from tasks.ask.bins import BINS, bin_of
from tasks.ask.models.calibration import Choices, fit_temperature
from tasks.ask.models.encoder import EncoderAnswerer


class Classification(EncoderAnswerer[Choices]):
    formulation = "classification"

    def new_head(self, width: int) -> nn.Module:
        return nn.Linear(width, len(BINS))

    def loss(self, inputs: Any, counts: list[int]) -> Tensor:
        return nn.functional.cross_entropy(self.outputs(inputs), torch.tensor([bin_of(count) for count in counts]))

    def score_batch(self, inputs: Any) -> list[Choices]:
        return [Choices(list(range(len(BINS))), logits) for logits in self.outputs(inputs).tolist()]

    def guess(self, raw: Choices) -> Guess:
        index, confidence = raw.best(self.settings.get("temperature", 1))
        low, high = BINS[index]
        return Guess(None, low, high, confidence)

    def calibrate(self, raws: Sequence[Choices], truths: Sequence[int]) -> None:
        self.settings["temperature"] = fit_temperature(raws, [bin_of(truth) for truth in truths])
        self.is_calibrated = True
