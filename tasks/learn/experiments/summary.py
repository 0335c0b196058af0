"""What the learning curves say, as means over their seeds."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tasks.learn.experiments.curves import Point
from tasks.learn.scores import Numbers

TOLERANCE = 0.01


class MeanCurve(NamedTuple):
    """An entry a step."""

    labels: Numbers
    impact_share: Numbers
    precision: Numbers
    recall: Numbers
    f1: Numbers
    f1_deviation: Numbers


@dataclass(frozen=True, slots=True)
class Summary:
    """A row of summary.csv. From `labels_needed` on, it describes the first step within TOLERANCE of the full F1."""

    strategy: str
    f1_at_20_percent: float
    deviation_at_20_percent: float
    labels_needed: int
    share_needed: float
    impact_share: float
    precision: float
    recall: float
    f1: float
    labels_to_equal: int
    """The thesis's measure: where a seed's curve first reaches the full F1 itself."""


def mean_curves(points: list[Point]) -> dict[str, MeanCurve]:
    grouped: dict[str, dict[int, list[tuple[float, ...]]]] = defaultdict(lambda: defaultdict(list))
    for p in points:
        grouped[p.strategy][p.step].append((p.labels, p.impact_share, p.precision, p.recall, p.f1))
    seeds = {strategy: np.array(list(steps.values())) for strategy, steps in grouped.items()}
    return {name: MeanCurve._make([*own.mean(axis=1).T, own[..., -1].std(axis=1)]) for name, own in seeds.items()}


def summarise(points: list[Point], full_f1: float, target: int) -> list[Summary]:
    """Each curve ends with all the labels, so each reaches `full_f1`."""
    first_equal: dict[str, dict[int, int]] = defaultdict(dict)
    for point in points:
        if point.f1 >= full_f1:
            first_equal[point.strategy].setdefault(point.seed, point.labels)
    summaries = []
    for strategy, curve in mean_curves(points).items():
        at_target, enough = np.argmax(curve.labels >= target), np.argmax(curve.f1 >= full_f1 - TOLERANCE)
        labels, impact_share, precision, recall, f1, _ = (float(values[enough]) for values in curve)
        summaries.append(
            Summary(
                strategy,
                float(curve.f1[at_target]),
                float(curve.f1_deviation[at_target]),
                round(labels),
                labels / float(curve.labels[-1]),
                impact_share,
                precision,
                recall,
                f1,
                round(np.mean(list(first_equal[strategy].values()))),
            )
        )
    return summaries
