"""A head on T5's encoder, for regression and classification."""

from abc import abstractmethod
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import T5EncoderModel

from tasks.ask.answerer import Raw
from tasks.ask.models.t5 import T5Answerer

HEAD_FILE = "head.safetensors"


class EncoderAnswerer(T5Answerer[Raw]):
    architecture = T5EncoderModel

    def __init__(self, checkpoint: str) -> None:
        super().__init__(checkpoint)
        width = self.model.config.d_model
        # T5's states are small, and a head on them as they are learns slowly.
        self.head = nn.Sequential(nn.LayerNorm(width), self.new_head(width))
        if self.is_trained:
            self.head.load_state_dict(load_file(Path(checkpoint, HEAD_FILE)))

    @abstractmethod
    def new_head(self, width: int) -> nn.Module: ...

    def outputs(self, inputs: Any) -> Tensor:
        mask = inputs["attention_mask"][..., None]
        outputs: Tensor = self.head((self.model(**inputs).last_hidden_state * mask).sum(dim=1) / mask.sum(dim=1))
        return outputs.float()

    def save(self, folder: Path) -> None:
        super().save(folder)
        save_file(self.head.state_dict(), folder / HEAD_FILE)
