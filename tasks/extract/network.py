"""Small bidirectional LSTMs that read a sentence's clues. Their file holds arrays alone, so loading it runs no code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any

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
    names: Floats
    """A row a name: the first member's states there, and over the whole sentence."""


class _Layout:
    """A batch of sentences, longest first, as one row a term. Each sentence has a row for its context first."""

    def __init__(self, analyses: list[Analysis], clue_ids: dict[str, int]) -> None:
        terms = [ids for analysis in analyses for ids in encode(analysis, clue_ids)]
        self.clues = np.array([clue for ids in terms for clue in ids])
        self.term_starts = np.cumsum([0, *map(len, terms[:-1])])
        lengths = np.array([len(analysis.terms) + 1 for analysis in analyses])
        self.lengths = lengths[:, None].astype(np.float32)
        ends = np.cumsum(lengths)
        self.sentence_starts = starts = ends - lengths
        self.candidates = [
            start + 1 + candidate.count.index
            for start, analysis in zip(starts, analyses, strict=True)
            for candidate in analysis.candidates
        ]
        self.names = [
            start + 1 + index
            for start, analysis in zip(starts, analyses, strict=True)
            for index in analysis.name_terms()
        ]
        self.name_sentences = np.repeat(np.arange(len(analyses)), [len(analysis.names) for analysis in analyses])
        # All sentences take a step together: the rows that step t reads, forwards and backwards.
        self.steps = [np.stack([(starts + t)[lengths > t], (ends - 1 - t)[lengths > t]]) for t in range(lengths[0])]


class Network:
    """Several LSTMs, trained from different seeds, whose logits are averaged: one alone is too sure of its errors."""

    def __init__(self, arrays: dict[str, NDArray[np.generic]]) -> None:
        """Each array but `clues` has a row a member."""
        self.clue_ids = {clue: number for number, clue in enumerate(arrays["clues"].tobytes().decode().split("\n"))}
        # The embedding stays at a byte a weight: a report looks up few of its rows.
        weights: dict[str, Any] = {
            name: array if name == "embedding" else array.astype(np.float32)
            for name, array in arrays.items()
            if name != "clues"
        }
        self.members = [dict(zip(weights, rows, strict=True)) for rows in zip(*weights.values(), strict=True)]

    # The products are small and each core has a worker, so further threads would only wait on each other.
    @ThreadpoolController().wrap(limits=1)  # type: ignore[untyped-decorator]
    def judge(self, analyses: list[Analysis]) -> list[Verdict]:
        verdicts: dict[int, Verdict] = {}
        for batch in _batches(analyses):
            layout = _Layout([analyses[index] for index in batch], self.clue_ids)
            *logits, names = zip(*(_outputs(member, layout) for member in self.members), strict=True)
            impacts, candidates = (np.mean(by_member, axis=0) for by_member in logits)
            own_candidates = np.split(candidates, np.cumsum([len(analyses[index].candidates) for index in batch])[:-1])
            own_names = np.split(names[0], np.cumsum([len(analyses[index].names) for index in batch])[:-1])
            verdicts |= dict(zip(batch, map(Verdict, impacts.tolist(), own_candidates, own_names), strict=True))
        return [verdicts[index] for index in range(len(analyses))]


def _outputs(weights: dict[str, Floats], layout: _Layout) -> tuple[Floats, Floats, Floats]:
    """Logits for each sentence and for each candidate, and states for each name."""

    def linear(name: str, inputs: Floats) -> Floats:
        return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    rows = weights["embedding"][layout.clues] * weights["embedding.scale"][layout.clues]
    states = embedded = np.add.reduceat(rows, layout.term_starts)
    for layer in takewhile(lambda n: f"lstm{n}.weight" in weights, count()):
        states = _lstm(linear(f"lstm{layer}", states), weights[f"lstm{layer}.recurrent"], layout.steps)
    states = np.hstack([states, embedded])
    pooled = np.maximum.reduceat(states, layout.sentence_starts)
    impacts = linear("impact", np.maximum(linear("pooled", pooled), 0))[:, 0]
    figures = linear("figure", np.maximum(linear("hidden", states[layout.candidates]), 0))
    means = np.add.reduceat(embedded, layout.sentence_starts) / layout.lengths
    of_sentence = np.hstack([pooled, means])[layout.name_sentences]
    return impacts, figures, np.hstack([states[layout.names], of_sentence])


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
