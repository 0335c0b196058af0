"""What the three formulations share: loading a checkpoint, batches, and saving."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor, nn

from tasks.ask.answerer import Answerer, Query, Raw
from tasks.ask.checkpoints import SETTINGS_FILE, trained_settings
from tasks.ask.digits import in_digits
from tasks.errors import ImpactlakeError

PROMPT = "answer me: {question} context: {passage}"
MOST_TOKENS = 256
QUERIES_A_BATCH = 16
SORTED_AT_ONCE = 256


class T5Answerer(Answerer[Raw]):
    formulation: ClassVar[str]
    architecture: ClassVar[Any]

    def __init__(self, checkpoint: str) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(checkpoint)
            if config.model_type != "t5":
                raise ValueError(f"it is a {config.model_type} model, not a T5")
            # The same function in one pass.
            config.dense_act_fn = config.dense_act_fn.replace("gelu_new", "gelu_pytorch_tanh")
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(checkpoint)
            self.model: Any = self.architecture.from_pretrained(
                checkpoint, config=config, dtype=torch.float32, attn_implementation="eager"
            ).eval()
        except (OSError, ValueError, SafetensorError) as error:
            raise ImpactlakeError(f"cannot load the checkpoint {checkpoint}: {str(error).splitlines()[0]}") from error
        settings = trained_settings(checkpoint)
        self.is_trained = self.is_calibrated = settings.get("formulation") == self.formulation
        self.settings: dict[str, Any] = settings if self.is_trained else {"formulation": self.formulation}
        self.head: nn.Module = nn.Identity()

    def prompt(self) -> str:
        return PROMPT

    def encode(self, queries: Sequence[Query]) -> Any:
        texts = [self.prompt().format(question=query.question, passage=in_digits(query.passage)) for query in queries]
        # A report's "</s>" is text, and not the end of the input.
        return self.tokenizer(
            texts,
            padding=True,
            pad_to_multiple_of=8,
            truncation=True,
            max_length=MOST_TOKENS,
            split_special_tokens=True,
            return_tensors="pt",
        )

    def score(self, queries: Sequence[Query]) -> Iterator[Raw]:
        remaining = iter(queries)
        while window := list(islice(remaining, SORTED_AT_ONCE)):
            # Passages of a length go together, so that little of a batch is padding.
            order = sorted(range(len(window)), key=lambda index: len(window[index].passage))
            raws: dict[int, Raw] = {}
            with torch.no_grad(), half_precision():
                for start in range(0, len(order), QUERIES_A_BATCH):
                    batch = order[start : start + QUERIES_A_BATCH]
                    raws |= zip(batch, self.score_batch(self.encode([window[index] for index in batch])), strict=True)
            yield from (raws[index] for index in range(len(window)))

    @abstractmethod
    def score_batch(self, inputs: Any) -> list[Raw]: ...

    @abstractmethod
    def loss(self, inputs: Any, counts: list[int]) -> Tensor: ...

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        (folder / SETTINGS_FILE).write_text(json.dumps(self.settings), encoding="utf-8")


def half_precision() -> torch.autocast:
    """Three times as fast on a processor that has bfloat16, and far slower on one that has not."""
    return torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))
