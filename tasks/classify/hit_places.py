"""Which names are places that the disaster hit: a logistic regression on each mention, and one on all of a name's."""

import json
import math
from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from tasks.classify.model import sigmoid
from tasks.classify.name_clues import Clues, JudgedSentence, name_clues, name_identity
from tasks.extract.analysis import Analysis
from tasks.extract.network import Verdict

SHIPPED_HIT_MODEL = Path(__file__).with_name("hit_places.json")
# Longer texts than this were too few to learn from.
MOST_NAMES = 60
# The labels say whether a text has a place as hit, not which sentence does. So these are not left to the weights.
RULING_OUT = frozenset({"reference point", "no area", "gauge", "spared", "unharmed"})
OTHER_TIMES = frozenset(
    {"past:True", "earlier", "elsewhere", "habitual", "figure:earlier", "figure:forecast", "denial"}
)
PLAIN_LOGIT = 0.5


class Hit(NamedTuple):
    logit: float
    """By this mention alone."""
    is_ruled_out: bool
    """Its words say that it is only targeted, threatened, spared or a point of reference."""
    probability: float = 0
    """By all of the text."""


@dataclass(frozen=True, slots=True)
class HitModel:
    clue_weights: dict[str, float]
    state_weights: list[float]
    """For the network's states at the name."""
    intercept: float
    pooling: list[float]
    """A weight for each of `pooled_scores`, and then an offset."""

    def judge_mentions(self, sentences: list[JudgedSentence], verdicts: list[Verdict]) -> list[list[Hit]]:
        """With no `probability` yet."""
        state_weights = np.array(self.state_weights, np.float32)
        judged = []
        for (shared, names), verdict in zip(name_clues(sentences), verdicts, strict=True):
            by_states = verdict.names @ state_weights + self._weigh(shared) + self.intercept
            judged.append(
                [
                    Hit(max(logit + self._weigh(own), _least_logit(shared, own)), _is_ruled_out(shared, own))
                    for logit, own in zip(by_states.tolist(), names, strict=True)
                ]
            )
        return judged

    def judge(self, sentences: list[JudgedSentence], verdicts: list[Verdict]) -> list[list[Hit]]:
        """`sentences` follow each other in one report."""
        analyses, hits = [sentence.analysis for sentence in sentences], self.judge_mentions(sentences, verdicts)
        scores = pooled_scores(analyses, [[hit.logit for hit in own] for own in hits])
        pooled = {name: sigmoid(np.dot(self.pooling, (*own, 1))) for name, own in scores.items()}
        return [
            [
                hit._replace(probability=pooled[name_identity(analysis, name)])
                for name, hit in zip(analysis.names, own, strict=True)
            ]
            for analysis, own in zip(analyses, hits, strict=True)
        ]

    def _weigh(self, clues: Clues) -> float:
        return sum(self.clue_weights.get(clue, 0) * size for clue, size in clues.items())

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False) + "\n", encoding="utf-8")


def _is_ruled_out(shared: Clues, own: Clues) -> bool:
    return not RULING_OUT.isdisjoint(own) or ("denial" in shared and "impact:0" in shared)


def _least_logit(shared: Clues, own: Clues) -> float:
    """ "Floods hit Ban" needs no more evidence."""
    return PLAIN_LOGIT if "struck" in own and OTHER_TIMES.isdisjoint(shared) and "unharmed" not in own else -math.inf


def pooled_scores(analyses: list[Analysis], logits: list[list[float]]) -> dict[str, tuple[float, ...]]:
    """A name's mentions are weighed together, and with the other names: a text of warnings warns throughout."""
    mentions = defaultdict(list)
    for analysis, own in zip(analyses, logits, strict=True):
        for name, logit in zip(analysis.names, own, strict=True):
            mentions[name_identity(analysis, name)].append(logit)
    everything = [logit for own in logits for logit in own] or [0]
    of_text = fmean(everything), math.log(min(len(everything), MOST_NAMES))
    return {name: (max(own), fmean(own), math.log(len(own)), *of_text) for name, own in mentions.items()}


@cache
def shipped_hit_model() -> HitModel:
    return HitModel(**json.loads(SHIPPED_HIT_MODEL.read_bytes()))
