"""Fine-tune an answerer on the processor, and calibrate it."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, cast

import torch
from transformers import get_linear_schedule_with_warmup

from tasks.ask.methods import open_answerer
from tasks.ask.models.t5 import T5Answerer, half_precision
from tasks.learn.counts.examples import Example

EXAMPLES_A_BATCH = 16
LEAST_STEPS = 12
LEARNING_RATE = 4e-4
FROZEN_SHARE = 3 / 8
SEED = 0


def trained(
    formulation: str,
    checkpoint: str,
    examples: Sequence[Example],
    epochs: int,
    track: Callable[[list[list[Example]]], Any] = iter,
) -> T5Answerer[Any]:
    """It is not calibrated yet. `track` wraps the batches, for a progress bar."""
    torch.manual_seed(SEED)
    torch.set_flush_denormal(True)
    answerer = cast(T5Answerer[Any], open_answerer(formulation, checkpoint))
    answerer.settings = {"formulation": formulation}
    answerer.is_trained, answerer.is_calibrated = True, False
    _freeze_lower_parts(answerer.model)
    weights = [weight for weight in (*answerer.model.parameters(), *answerer.head.parameters()) if weight.requires_grad]
    batches = _batches(examples, epochs)
    optimizer = torch.optim.AdamW(weights, LEARNING_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 10, len(batches))
    for batch in track(batches):
        with half_precision():
            loss = answerer.loss(answerer.encode([e.query for e in batch]), [e.truth for e in batch])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return answerer


def _freeze_lower_parts(model: Any) -> None:
    """The vocabulary's matrices and the lowest layers stay as they are, which saves a third of the time."""
    stacks = [module for name, module in model.named_children() if name in ("encoder", "decoder")]
    lowest = [stack.block[: int(len(stack.block) * FROZEN_SHARE)] for stack in stacks]
    for part in (model.get_input_embeddings(), model.get_output_embeddings(), *lowest):
        if part is not None:
            part.requires_grad_(False)


def _batches(examples: Sequence[Example], epochs: int) -> list[list[Example]]:
    """Passages of about the same length go together. A handful of examples is gone through more often."""
    generator, batches = random.Random(SEED), []
    for _ in range(max(epochs, math.ceil(LEAST_STEPS / math.ceil(len(examples) / EXAMPLES_A_BATCH)))):
        order = sorted(examples, key=lambda example: len(example.query.passage) * generator.uniform(0.9, 1.1))
        epoch = [order[start : start + EXAMPLES_A_BATCH] for start in range(0, len(order), EXAMPLES_A_BATCH)]
        batches += generator.sample(epoch, len(epoch))
    return batches
