"""A small bidirectional LSTM that reads a sentence's clues. Its file holds arrays alone, so loading it runs no code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from tasks.extract.analysis import Analysis
from tasks.extract.clues import sentence_clues
from tasks.vocabulary import EFFECTS, FigureStatus, Scope

SHIPPED_NETWORK = Path(__file__).with_name("network.npz")
# What a quantity can be, in the order of the network's outputs. None is no figure.
KINDS = (None, *((subject, effect) for subject, effects in EFFECTS.items() for effect in effects))
STATUSES: tuple[FigureStatus, ...] = ("observed", "forecast", "earlier")
SCOPES: tuple[Scope, ...] = ("total", "part")
KIND = slice(0, len(KINDS))
STATUS = slice(KIND.stop, KIND.stop + len(STATUSES))
SCOPE = slice(STATUS.stop, STATUS.stop + len(SCOPES))
TERMS_A_BATCH = 8192
Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Verdict:
    """The network's logits for one sentence."""

    impact: float
    candidates: Floats
    """A row a candidate; KIND, STATUS and SCOPE are its columns."""


class Network:
    def __init__(self, arrays: dict[str, NDArray[np.generic]]) -> None:
        self.clue_ids = {clue: number for number, clue in enumerate(arrays["clues"].tobytes().decode().split("\n"))}
        self.weights = {name: array.astype(np.float32) for name, array in arrays.items() if name != "clues"}

    # The products are small and each core has a worker, so further threads would only wait on each other.
    @ThreadpoolController().wrap(limits=1)  # type: ignore[untyped-decorator]
    def judge(self, analyses: list[Analysis]) -> list[Verdict]:
        verdicts = {}
        for batch in _batches(analyses):
            for index, states in zip(batch, self._states([analyses[index] for index in batch]), strict=True):
                places = [candidate.count.index + 1 for candidate in analyses[index].candidates]
                hidden = np.maximum(self._linear("hidden", states[places]), 0)
                impact = self._linear("impact", np.maximum(self._linear("pooled", states.max(axis=0)), 0))
                verdicts[index] = Verdict(float(impact[0]), self._linear("figure", hidden))
        return [verdicts[index] for index in range(len(analyses))]

    def _linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def _states(self, analyses: list[Analysis]) -> list[Floats]:
        """For each sentence, longest first, a row a term."""
        terms = [ids for analysis in analyses for ids in encode(analysis, self.clue_ids)]
        starts = np.cumsum([0, *map(len, terms[:-1])])
        embedded = np.add.reduceat(self.weights["embedding"][[i for ids in terms for i in ids]], starts)
        lengths = np.array([len(analysis.terms) + 1 for analysis in analyses])
        ends = np.cumsum(lengths)
        # All sentences take a step together: the rows that step t reads, forwards and backwards.
        steps = [np.stack([(ends - lengths + t)[lengths > t], (ends - 1 - t)[lengths > t]]) for t in range(lengths[0])]
        states = embedded
        for layer in takewhile(lambda n: f"lstm{n}.weight" in self.weights, count()):
            states = _lstm(self._linear(f"lstm{layer}", states), self.weights[f"lstm{layer}.recurrent"], steps)
        return np.split(np.hstack([states, embedded]), ends[:-1])


def encode(analysis: Analysis, clue_ids: dict[str, int]) -> list[list[int]]:
    """Id 0, which weighs nothing, stands for every unknown clue."""
    return [[clue_ids.get(clue, 0) for clue in clues] for clues in sentence_clues(analysis)]


def _batches(analyses: list[Analysis]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for index in sorted(range(len(analyses)), key=lambda index: -len(analyses[index].terms)):
        batch.append(index)
        size += len(analyses[index].terms) + 1
        if size >= TERMS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _lstm(inputs: Floats, recurrent: Floats, steps: list[NDArray[np.intp]]) -> Floats:
    """Both directions at once. The gates are in the order input, forget, cell, output."""
    size = recurrent.shape[1]
    outputs = np.empty((*inputs.shape[:2], size), np.float32)
    hidden = cell = np.zeros((2, steps[0].shape[1], size), np.float32)
    direction = np.array([[0], [1]])
    for rows in steps:
        gates = inputs[direction, rows] + hidden[:, : rows.shape[1]] @ recurrent
        opened = np.tanh(gates / 2) / 2 + 0.5
        new = opened[..., :size] * np.tanh(gates[..., 2 * size : 3 * size])
        cell = opened[..., size : 2 * size] * cell[:, : rows.shape[1]] + new
        outputs[direction, rows] = hidden = opened[..., 3 * size :] * np.tanh(cell)
    return np.hstack(list(outputs))


@cache
def shipped_network() -> Network:
    with np.load(SHIPPED_NETWORK, allow_pickle=False) as arrays:
        return Network(dict(arrays))
