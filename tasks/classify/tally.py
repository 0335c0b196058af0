"""Which of a report's counts of one thing must be added up to give its whole.

A few small networks weigh each count against each other one, and so give every subset of them a probability.
"""

from dataclasses import replace
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from tasks.classify.findings import Finding
from tasks.classify.tally_clues import Group, groups_of, subsets
from tasks.extract.analysis import Analysis
from tasks.extract.arithmetic import are_inside_and_outside
from tasks.extract.decisions import softmax
from tasks.extract.network import Floats
from tasks.lexicon import phrase_pattern
from tasks.records import Figure

SHIPPED_TALLY = Path(__file__).with_name("tally.npz")
ROUNDS = 2
# A wrong sum overstates the harm, so it needs more than even odds.
LEAST_FOR_SUM = 0.6


def with_addends(figures: list[Figure], analyses: list[Analysis], findings: list[Finding]) -> list[Figure]:
    """`figures` begin with the mentions of `findings`, in their order."""
    addends = {figure.figure_id for group in groups_of(figures, analyses, findings) for figure in _addends(group)}
    return [replace(figure, is_addend=True) if figure.figure_id in addends else figure for figure in figures]


def _addends(group: Group) -> list[Figure]:
    if are_inside_and_outside(figures := [counted.figure for counted in group.counts]):
        return figures
    chances, wholes = subset_chances(shipped_tally(), group), group.wholes()
    likeliest = chances.argmax()
    members = [counted.figure for counted in compress(group.counts, subsets(len(group.counts))[likeliest])]
    if any(phrase_pattern("event", "nested").search(member.subgroup or "") for member in members):
        return []
    return members if len(members) > 1 and chances[wholes == wholes[likeliest]].sum() >= LEAST_FOR_SUM else []


def subset_chances(weights: dict[str, Floats], group: Group) -> Floats:
    """Each array has a row a member, and their probabilities are averaged."""

    def linear(name: str, inputs: Floats) -> Floats:
        return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    size = len(group.counts)
    states = np.maximum(linear("state", group.states) + linear("own", group.own_clues), 0)
    others = (1 - np.eye(size, dtype=np.float32))[..., None]
    for number in range(ROUNDS):
        pairs = linear(f"pair{number}", group.pair_clues.reshape(size * size, -1)).reshape(len(states), size, size, -1)
        pairs += linear(f"this{number}", states)[:, :, None] + linear(f"that{number}", states)[:, None]
        pairs = np.maximum(pairs, 0) * others
        heard = np.concatenate([states, pairs.max(axis=2), pairs.sum(axis=2) / (size - 1)], axis=2)
        states = states + np.maximum(linear(f"update{number}", heard), 0)
    alone, added = np.moveaxis(subsets(size) @ linear("role", states), 2, 0)
    chances: Floats = softmax(np.where(subsets(size).sum(axis=1) == 1, alone, added)).mean(axis=0)
    return chances


@cache
def shipped_tally() -> dict[str, Floats]:
    with np.load(SHIPPED_TALLY, allow_pickle=False) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}
