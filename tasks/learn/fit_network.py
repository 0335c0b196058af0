"""Train the network of tasks/extract/network.py. It needs PyTorch, which reading does not."""

import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tasks.extract.clues import WORD, sentence_clues
from tasks.extract.network import KIND, SCOPE, STATUS, Floats, Layout
from tasks.learn.labelled import LabelledText
from tasks.learn.targets import Targets, text_targets
from tasks.learn.torch_network import Batch, TorchNetwork

LEAST_OCCURRENCES = 20
SENTENCES_A_BATCH = 64


@dataclass(frozen=True)
class Recipe:
    seeds: tuple[int, ...] = (0, 1, 2)
    """One for each member."""
    epochs: int = 14
    width: int = 80
    layers: int = 2
    dropout: float = 0.33
    learning_rate: float = 2.2e-3


class _Example(NamedTuple):
    layout: Layout
    targets: Targets


def fit_network(texts: list[LabelledText], word_vectors: dict[str, Floats], recipe: Recipe) -> dict[str, Any]:
    """The arrays that `Network` takes."""
    counts = Counter(
        clue for text in texts for analysis in text.analyses for clues in sentence_clues(analysis) for clue in clues
    )
    learned = ["", *sorted(clue for clue, number in counts.items() if number >= LEAST_OCCURRENCES)]
    vectors = {f"{WORD}{word}": vector for word, vector in word_vectors.items()}
    clues = [*learned, *sorted(vectors.keys() - learned)]
    no_vector = np.zeros_like(next(iter(vectors.values())))
    clue_ids = {clue: number for number, clue in enumerate(clues)}
    examples = [_Example(Layout(text.analyses, clue_ids), text_targets(text)) for text in texts]
    pretrained = np.stack([vectors.get(clue, no_vector) for clue in clues])
    with ProcessPoolExecutor(len(recipe.seeds)) as pool:
        members = list(pool.map(partial(_member, learned, pretrained, examples, recipe), recipe.seeds))
    stacked = {name: np.stack([member[name] for member in members]) for name in members[0]}
    return stacked | {"clues": np.frombuffer("\n".join(clues).encode(), np.uint8)}


def _member(clues: list[str], vectors: Floats, examples: list[_Example], recipe: Recipe, seed: int) -> dict[str, Any]:
    torch.set_num_threads(1)  # the sums of several threads differ from run to run
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    model = TorchNetwork(clues, torch.from_numpy(vectors), recipe.width, recipe.layers, recipe.dropout)
    batches = list(_batches(examples, recipe.epochs, seed))
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, recipe.learning_rate, len(batches), pct_start=0.1, cycle_momentum=False
    )
    for batch in batches:
        layouts, targets = zip(*batch, strict=True)
        optimizer.zero_grad()
        _loss(model(_joined(layouts)), *map(_tensor, zip(*targets, strict=True))).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimizer.step()
        schedule.step()
    return model.arrays()


def _batches(examples: list[_Example], epochs: int, seed: int) -> Iterator[list[_Example]]:
    generator = random.Random(seed)
    batch: list[_Example] = []
    for _ in range(epochs):
        for example in generator.sample(examples, len(examples)):
            batch.append(example)
            if sum(len(layout.lengths) for layout, _ in batch) >= SENTENCES_A_BATCH:
                yield batch
                batch = []


def _tensor(arrays: Any) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))


def _joined(layouts: tuple[Layout, ...]) -> Batch:
    clues_before = np.cumsum([0, *(len(layout.clues) for layout in layouts)])
    terms_before = np.cumsum([0, *(len(layout.term_starts) for layout in layouts)])
    return Batch(
        _tensor([layout.clues for layout in layouts]),
        _tensor([layout.term_starts + clues_before[at] for at, layout in enumerate(layouts)]),
        _tensor([layout.lengths for layout in layouts]),
        _tensor([layout.candidates + terms_before[at] for at, layout in enumerate(layouts)]),
        _tensor([layout.names + terms_before[at] for at, layout in enumerate(layouts)]),
        torch.tensor([len(layout.lengths) for layout in layouts]),
    )


def _loss(logits: tuple[Tensor, Tensor, Tensor], impacts: Tensor, candidates: Tensor, names: Tensor) -> Tensor:
    impact, figures, places = logits
    loss = -(impacts * functional.logsigmoid(torch.stack([-impact, impact], dim=1))).sum()
    for columns, weight in ((KIND, 1), (STATUS, 1), (SCOPE, 0.5)):
        loss -= weight * (candidates[:, columns] * figures[:, columns].log_softmax(dim=1)).sum()
    return (loss - (names * places.log_softmax(dim=1)).sum()) / SENTENCES_A_BATCH
