"""What several labellers' answers come to."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from tasks.learn.scores import cohens_kappa
from tasks.learn.teach.answers import Answer, Question

MAJORITY = "majority"


class Votes(NamedTuple):
    question: Question
    by_labeller: dict[str, bool]

    @property
    def majority(self) -> bool | None:
        """None for a tie."""
        lead = sum(1 if impact else -1 for impact in self.by_labeller.values())
        return lead > 0 if lead else None

    @property
    def is_disputed(self) -> bool:
        return len(set(self.by_labeller.values())) > 1


class Agreement(NamedTuple):
    labellers: tuple[str, str]
    shared: int
    agreed: int
    kappa: float | None
    """None if both gave one and the same answer throughout: chance would then do as well."""


def tally(answers: list[Answer]) -> list[Votes]:
    votes: dict[str, Votes] = {}
    for question, impact, labeller in answers:
        if impact is not None:
            votes.setdefault(question.key, Votes(question, {})).by_labeller[labeller] = impact
    return [own for _, own in sorted(votes.items())]


def majority_labels(answers: list[Answer]) -> list[Answer]:
    return [Answer(own.question, own.majority, MAJORITY) for own in tally(answers) if own.majority is not None]


def agreements(votes: list[Votes]) -> list[Agreement]:
    pairs: dict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for own in votes:
        for (one, first), (other, second) in combinations(sorted(own.by_labeller.items()), 2):
            pairs[one, other].append((first, second))
    return [
        Agreement(
            labellers,
            len(both),
            sum(first == second for first, second in both),
            cohens_kappa(list(both)) if len({impact for pair in both for impact in pair}) > 1 else None,
        )
        for labellers, both in sorted(pairs.items())
    ]
