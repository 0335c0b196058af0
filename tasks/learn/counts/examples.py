"""A question, a passage and the true count."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tasks.ask.answerer import Answerer, Query

MOST_TUNING = 256
DEATHS, INJURIES = "How many people were killed?", "How many people were injured?"


class Example(NamedTuple):
    query: Query
    truth: int


def drawn(text: str, choices: int) -> int:
    """A lot that depends on the text alone, and not on its place in a file."""
    return int(hashlib.sha256(text.encode(errors="replace")).hexdigest(), 16) % choices


def sample(examples: Iterable[Example], size: int) -> list[Example]:
    """A smaller sample is part of a larger one."""
    return sorted(examples, key=lambda example: drawn(" ".join(example.query), 2**64))[:size]


def calibrate(answerer: Answerer[Any], examples: Sequence[Example]) -> int:
    """Returns how many it answers rightly."""
    raws, truths = list(answerer.score([example.query for example in examples])), [e.truth for e in examples]
    answerer.calibrate(raws, truths)
    return sum(answerer.guess(raw).holds(truth) for raw, truth in zip(raws, truths, strict=True))
