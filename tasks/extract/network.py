"""Small bidirectional LSTMs that read each sentence's clues, and then the sentences in turn.

Their file holds arrays alone, so loading it runs no code.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, groupby, takewhile
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, get_args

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
NameRole = Literal["hit", "forecast", "earlier", "passing", "no place"]
NAME_ROLES: tuple[NameRole, ...] = get_args(NameRole)
TERMS_A_BATCH = 8192
Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Verdict:
    """The network's logits for one sentence."""

    impact: float
    """By the sentence alone. The others take the whole text into account."""
    candidates: Floats
    """A row a candidate; KIND, STATUS and SCOPE are its columns."""
    names: Floats
    """A row a name, and a column for each of NAME_ROLES."""
    states: Floats
    """A row a candidate: what the first member has made of its words and its surroundings."""


class Layout:
    """Sentences as one row a term. Each sentence has a row for its context first."""

    def __init__(self, analyses: list[Analysis], clue_ids: dict[str, int]) -> None:
        # Id 0, which weighs nothing, stands for every unknown clue.
        terms = [clues for analysis in analyses for clues in sentence_clues(analysis)]
        self.clues = np.array([clue_ids.get(clue, 0) for clues in terms for clue in clues])
        self.term_starts = np.cumsum([0, *map(len, terms[:-1])])
        self.lengths = np.array([len(analysis.terms) + 1 for analysis in analyses])
        self.starts = np.cumsum(self.lengths) - self.lengths
        placed = list(zip(self.starts + 1, analyses, strict=True))
        self.candidates = np.array([at + one.count.index for at, own in placed for one in own.candidates], np.intp)
        self.names = np.array([at + index for at, own in placed for index in _name_terms(own)], np.intp).reshape(-1, 3)


def _name_terms(analysis: Analysis) -> Iterator[int]:
    """For each name its own term, and the first and last of its list, which say why it is named."""
    for name in analysis.names:
        yield from map(analysis.term_at, (name.start, name.list_start, name.list_end - 1))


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
        """`analyses` follow each other in one text."""
        if not analyses:
            return []
        layouts = [Layout(batch, self.clue_ids) for batch in _batches(analyses)]
        counts = np.array([(len(analysis.candidates), len(analysis.names)) for analysis in analyses]).T
        *logits, states = zip(*(_outputs(member, layouts, counts) for member in self.members), strict=True)
        impacts, candidates, names = (np.mean(by_member, axis=0) for by_member in logits)
        by_candidate, by_name = counts.cumsum(axis=1)[:, :-1]
        own = np.split(candidates, by_candidate), np.split(names, by_name), np.split(states[0], by_candidate)
        return list(map(Verdict, impacts.tolist(), *own))


def _outputs(weights: dict[str, Floats], layouts: list[Layout], counts: Rows) -> tuple[Floats, Floats, Floats, Floats]:
    """Logits for each sentence, candidate and name, and the candidates' states."""

    def linear(name: str, inputs: Floats) -> Floats:
        return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def hidden(name: str, *inputs: Floats) -> Floats:
        return np.maximum(linear(name, np.hstack(inputs)), 0)

    def lstm(name: str, inputs: Floats, lengths: Rows) -> Floats:
        return _lstm(linear(name, inputs), weights[f"{name}.recurrent"], lengths)

    def read(layout: Layout) -> tuple[Floats, Floats, Floats]:
        rows = weights["embedding"][layout.clues] * weights["embedding.scale"][layout.clues]
        states = embedded = np.add.reduceat(rows, layout.term_starts)
        for layer in takewhile(lambda n: f"lstm{n}.weight" in weights, count()):
            states = lstm(f"lstm{layer}", states, layout.lengths)
        states = np.hstack([states, embedded])
        names = np.hstack([states[column] for column in layout.names.T])
        return hidden("pooled", np.maximum.reduceat(states, layout.starts)), states[layout.candidates], names

    sentences, candidates, names = map(np.vstack, zip(*map(read, layouts), strict=True))
    in_text = np.hstack([sentences, lstm("text", sentences, np.array([len(sentences)]))])
    candidates = np.hstack([candidates, in_text.repeat(counts[0], axis=0)])
    figures = linear("figure", hidden("candidate", candidates))
    places = linear("place", hidden("name", names, in_text.repeat(counts[1], axis=0)))
    return linear("impact", sentences)[:, 0], figures, places, candidates


def _batches(analyses: list[Analysis]) -> Iterator[list[Analysis]]:
    sizes = np.cumsum([len(analysis.terms) + 1 for analysis in analyses])
    for _, batch in groupby(zip(sizes // TERMS_A_BATCH, analyses, strict=True), key=itemgetter(0)):
        yield [analysis for _, analysis in batch]


def _lstm(inputs: Floats, recurrent: Floats, lengths: Rows) -> Floats:
    """All sequences take a step together, both ways. The gates are in the order input, forget, cell, output."""
    longest_first = np.argsort(-lengths, kind="stable")
    ends, lengths = np.cumsum(lengths)[longest_first], lengths[longest_first]
    reached = np.arange(lengths[0])[:, None]
    steps = np.stack([ends - lengths + reached, ends - 1 - reached], axis=1)
    size = recurrent.shape[1]
    outputs = np.empty((*inputs.shape[:2], size), np.float32)
    hidden = cell = np.zeros((2, len(lengths), size), np.float32)
    direction = np.array([[0], [1]])
    for step, unfinished in zip(steps, (lengths > reached).sum(axis=1).tolist(), strict=True):
        rows = step[:, :unfinished]
        gates = inputs[direction, rows] + hidden[:, :unfinished] @ recurrent
        opened = np.tanh(gates / 2) / 2 + 0.5
        new = opened[..., :size] * np.tanh(gates[..., 2 * size : 3 * size])
        cell = opened[..., size : 2 * size] * cell[:, :unfinished] + new
        outputs[direction, rows] = hidden = opened[..., 3 * size :] * np.tanh(cell)
    return np.hstack(list(outputs))


@cache
def shipped_network() -> Network:
    with np.load(SHIPPED_NETWORK, allow_pickle=False) as arrays:
        return Network(dict(arrays))
