"""Which sentences to ask about (the thesis's section 8.2). `label` and the experiment both choose here."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tasks.learn.scores import Numbers

LEAST_SHARED_WORDS = 0.6
# A pool that is all copies must not be searched to its end.
LOOKED_AT_FOR_ONE = 50
Item = TypeVar("Item")
Wording = frozenset[str]


def ranked(margins: Numbers, sampling: str, random: np.random.Generator) -> NDArray[np.intp]:
    """Positions, the most wanted first. A margin is 0 at the model's boundary, and above it for impact."""
    shuffled = random.permutation(len(margins))  # so that ties fall at random
    cost = {"uncertainty": abs(margins), "relevance": -margins, "random": np.zeros(len(margins))}[sampling]
    return shuffled[np.argsort(cost[shuffled], kind="stable")]


def wording(words: Iterable[str]) -> Wording:
    """Of preprocessed words: their places are alike already, and here their numbers become so."""
    return frozenset("0" if word.isdecimal() else word for word in words)


def is_near_duplicate(one: Wording, other: Wording) -> bool:
    shared = len(one & other)
    return shared >= LEAST_SHARED_WORDS * (len(one) + len(other) - shared)


def unlike_each_other(
    candidates: Iterable[Item], size: int, wording_of: Callable[[Item], Wording], earlier: Iterable[Wording] = ()
) -> list[Item]:
    """The first `size` candidates that are no near-duplicate of one before them."""
    chosen: list[Item] = []
    seen = list(earlier)
    for candidate in islice(candidates, LOOKED_AT_FOR_ONE * size + len(seen)):
        own = wording_of(candidate)
        if not any(is_near_duplicate(own, other) for other in seen):
            chosen.append(candidate)
            seen.append(own)
            if len(chosen) == size:
                break
    return chosen
