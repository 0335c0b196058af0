"""Train the networks of tasks/classify/tally.py. Any subset that comes to the labelled whole is right."""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tasks.classify.findings import find
from tasks.classify.tally import ROUNDS
from tasks.classify.tally_clues import Group, groups_of, subsets
from tasks.extract.figures import figure_row, settled
from tasks.learn.labelled import LabelledText

SEEDS = range(5)
EPOCHS = 8
WIDTH = 48
STATE_DROPOUT, DROPOUT = 0.5, 0.1
STATE_RANK = 12
GROUPS_A_BATCH = 32
# The written texts were made to be hard, so they hold more sums and revisions than reports do.
WRITTEN_WEIGHT = 0.4
# Real texts have totals for these alone.
LABELLED_SUBJECTS = ("people", "households", "houses")


class Example(NamedTuple):
    group: Group
    is_right: Any
    """For each subset."""
    is_written: bool


class _Model(nn.Module):
    def __init__(self, group: Group) -> None:
        super().__init__()
        self.narrowed = nn.Linear(group.states.shape[1], STATE_RANK, bias=False)
        # Being written is a clue of its own while training, so that their ways are not taken for a report's.
        self.written = nn.Parameter(torch.zeros(WIDTH))
        sizes = {"pair": group.pair_clues.shape[2], "this": WIDTH, "that": WIDTH, "update": 3 * WIDTH}
        sizes = {f"{name}{number}": size for name, size in sizes.items() for number in range(ROUNDS)}
        sizes |= {"state": STATE_RANK, "own": group.own_clues.shape[1]}
        layers = {name: nn.Linear(size, WIDTH) for name, size in sizes.items()}
        self.layers = nn.ModuleDict(layers | {"role": nn.Linear(WIDTH, 2)})

    def forward(self, states: Tensor, own_clues: Tensor, pair_clues: Tensor, is_written: Tensor) -> Tensor:
        layers, size = self.layers, states.shape[1]
        states = layers["state"](self.narrowed(functional.dropout(states, STATE_DROPOUT)))
        states = (states + layers["own"](own_clues) + is_written[:, None, None] * self.written).relu()
        for number in range(ROUNDS):
            pairs = layers[f"this{number}"](states)[:, :, None] + layers[f"that{number}"](states)[:, None]
            pairs = (pairs + layers[f"pair{number}"](pair_clues)).relu() * (1 - torch.eye(size))[..., None]
            heard = torch.cat([states, pairs.amax(dim=2), pairs.sum(dim=2) / (size - 1)], dim=2)
            states = states + layers[f"update{number}"](functional.dropout(heard, DROPOUT)).relu()
        members = torch.from_numpy(subsets(size))
        alone, added = (members @ layers["role"](states)).unbind(dim=2)
        return torch.where(members.sum(dim=1) == 1, alone, added).log_softmax(dim=1)

    def arrays(self) -> dict[str, Any]:
        layers: dict[str, Any] = dict(self.layers)
        tensors = {f"{name}.weight": layer.weight.T for name, layer in layers.items()}
        tensors |= {f"{name}.bias": layer.bias[None] for name, layer in layers.items()}
        tensors["state.weight"] = self.narrowed.weight.T @ tensors["state.weight"]
        return {name: tensor.detach().half().contiguous().numpy() for name, tensor in tensors.items()}


def examples_of(texts: list[LabelledText], is_written: bool) -> Iterator[Example]:
    """As the shipped network reads them."""
    for text in texts:
        if text.totals is None:
            continue
        findings = find(text.analyses)
        figures = [
            figure_row(mention, "", "text", None, str(position), number)
            for position, finding in enumerate(findings)
            for number, mention in enumerate(finding.mentions)
        ]
        for group in groups_of(settled(figures), text.analyses, findings):
            figure = group.counts[0].figure
            is_right = group.wholes() == text.totals.get(f"{figure.subject}.{figure.effect}")
            # A whole that no subset comes to was misread, which is not for the tally to mend.
            if is_right.any() and (is_written or figure.subject in LABELLED_SUBJECTS):
                yield Example(group, is_right, is_written)


def fit_tally(examples: list[Example]) -> dict[str, Any]:
    torch.set_num_threads(1)
    members = [_member(examples, seed) for seed in SEEDS]
    return {name: np.stack([member[name] for member in members]) for name in members[0]}


def _member(examples: list[Example], seed: int) -> dict[str, Any]:
    torch.manual_seed(seed)
    model, batches = _Model(examples[0].group), list(_batches(examples, seed))
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, len(batches), pct_start=0.1)
    for batch in batches:
        rows = [(group.states, group.own_clues, group.pair_clues, written, right) for group, right, written in batch]
        *inputs, is_right = (torch.from_numpy(np.stack(column)) for column in zip(*rows, strict=True))
        losses = -model(*inputs).masked_fill(~is_right, -torch.inf).logsumexp(dim=1)
        optimizer.zero_grad()
        ((losses * torch.where(inputs[-1], WRITTEN_WEIGHT, 1)).sum() / GROUPS_A_BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimizer.step()
        schedule.step()
    return model.arrays()


def _batches(examples: list[Example], seed: int) -> Iterator[list[Example]]:
    """Groups of one size go together."""
    generator = random.Random(seed)
    for _ in range(EPOCHS):
        by_size = defaultdict(list)
        for example in generator.sample(examples, len(examples)):
            by_size[len(example.group.counts)].append(example)
        batches = [
            own[at : at + GROUPS_A_BATCH] for own in by_size.values() for at in range(0, len(own), GROUPS_A_BATCH)
        ]
        yield from generator.sample(batches, len(batches))
