"""The interface that the models and the baselines share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

Raw = TypeVar("Raw")


class Query(NamedTuple):
    question: str
    passage: str


class Guess(NamedTuple):
    value: int | None
    """None if only a range is guessed. 0 also stands for a passage that states no count."""
    low: float
    high: float
    confidence: float
    """That the true count is from `low` to `high`."""

    def holds(self, truth: int) -> bool:
        return self.low <= truth <= self.high


class Answerer(ABC, Generic[Raw]):
    """Scoring is the slow step. It stands apart, so that one pass serves before and after calibration."""

    is_calibrated = False

    @abstractmethod
    def score(self, queries: Sequence[Query]) -> Iterator[Raw]:
        """One for each query, in order."""

    @abstractmethod
    def guess(self, raw: Raw) -> Guess: ...

    @abstractmethod
    def calibrate(self, raws: Sequence[Raw], truths: Sequence[int]) -> None:
        """On examples that it was not trained on."""


class Match(NamedTuple):
    value: int
    rule: str


NO_MATCH = Match(0, "no match")


class Rules(Answerer[Match]):
    """A rule is certain until it is calibrated. Then its confidence is the share of its answers that were right."""

    def __init__(self) -> None:
        self.used: Counter[str] = Counter()
        self.right: Counter[str] = Counter()

    def guess(self, raw: Match) -> Guess:
        confidence = (self.right[raw.rule] + 1) / (self.used[raw.rule] + 2) if self.is_calibrated else 1
        return Guess(raw.value, raw.value, raw.value, confidence)

    def calibrate(self, raws: Sequence[Match], truths: Sequence[int]) -> None:
        self.used = Counter(raw.rule for raw in raws)
        self.right = Counter(raw.rule for raw, truth in zip(raws, truths, strict=True) if raw.value == truth)
        self.is_calibrated = True
