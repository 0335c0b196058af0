"""Fit a model to the lake's labels, and try it against the current one on operations that neither has seen."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest
from sklearn.model_selection import GroupKFold

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.learn.teach.adjust import Judged, Scored, fit_adjustments, judge, known_sentences, vectorise
from tasks.learn.teach.agreement import majority_labels
from tasks.learn.teach.answers import Answer, parse_answer, read_answers
from tasks.learn.teach.label_files import json_lines, read_records, require_both_classes
from tasks.learn.teach.measures import Flags, Measured, measured
from tasks.learn.teach.models import adopted_model, labels_file, store_model
from tasks.learn.teach.questions import analysis_of

LEAST_LABELS = 20
LEAST_OF_A_CLASS = 3
FOLDS = 5
# Of the written sentences, one in so many checks for forgetting, and the others are rehearsed.
CHECKED_EVERY = 5
MOST_FORGOTTEN = 0.01
SURE_LOGIT = 3
LEAST_CONTRADICTED = 5
MOST_CONTRADICTED = 1 / 3


class Standing(NamedTuple):
    wrong: int
    scores: Measured


@dataclass(frozen=True, slots=True)
class Trial:
    labels: list[Answer]
    operations: int
    adjustments: dict[str, float]
    current: Standing
    new: Standing
    mended: int
    """Held-out sentences that only the new model got right."""
    broken: int
    checked: int
    forgotten: int
    """Of the checked written sentences, how many more the new model gets wrong than the shipped one."""
    is_contrary: bool

    @property
    def p_value(self) -> float:
        """McNemar's test, exact and two-sided."""
        differing = self.mended + self.broken
        return float(binomtest(self.mended, differing).pvalue) if differing else 1

    @property
    def objection(self) -> str | None:
        if self.new.wrong > self.current.wrong or self.new.scores.f1 < self.current.scores.f1:
            return "it is worse on the held-out operations"
        if self.is_contrary:
            return (
                "the labels deny much that the shipped model is sure of, both yes and no. Are they swapped?"
                " If they are its mistakes alone, add some with `impactlake label --sampling random`"
            )
        if self.forgotten > MOST_FORGOTTEN * self.checked:
            return "it forgets too much of what the shipped model knows; do the labels follow the guideline?"
        return None

    def store(self, lake: Lake) -> str:
        answers = {label.question.key: bool(label.impact) for label in self.labels}
        return store_model(lake, self.adjustments, answers, json_lines(label.record() for label in self.labels))


def try_new_model(lake: Lake) -> Trial | None:
    """None if the current model was fitted to these very labels."""
    labels = _usable_labels(lake)
    model = adopted_model(lake)
    earlier = read_records(labels_file(model), parse_answer) if model else []
    if set(labels) == set(earlier):
        return None
    (taught, taught_before, known), grams = vectorise(_judged(labels), _judged(earlier), known_sentences())
    is_checked = np.arange(len(known.impacts)) % CHECKED_EVERY == 0
    rehearsed, checked = known.rows(~is_checked), known.rows(is_checked)

    by_current, by_new = _held_out_predictions(labels, taught, earlier, taught_before, rehearsed)
    adjustments = fit_adjustments(taught, rehearsed)
    shipped_wrong, new_wrong = (
        _standing(checked.predicted(own), checked).wrong for own in (0 * adjustments, adjustments)
    )
    return Trial(
        labels=labels,
        operations=len({label.question.operation for label in labels}),
        adjustments={gram: weight for gram, weight in zip(grams, adjustments.tolist(), strict=True) if weight},
        current=_standing(by_current, taught),
        new=_standing(by_new, taught),
        mended=int(((by_new == taught.impacts) & (by_new != by_current)).sum()),
        broken=int(((by_current == taught.impacts) & (by_new != by_current)).sum()),
        checked=len(checked.impacts),
        forgotten=new_wrong - shipped_wrong,
        is_contrary=_is_contrary(taught),
    )


def _usable_labels(lake: Lake) -> list[Answer]:
    labels = majority_labels(read_answers(lake))
    if len(labels) < LEAST_LABELS:
        raise ImpactlakeError(
            f"training needs {LEAST_LABELS} labelled sentences, ties aside, and {lake.root} has {len(labels)};"
            " add some with `impactlake label`"
        )
    require_both_classes([bool(label.impact) for label in labels], LEAST_OF_A_CLASS, "the lake's sentences")
    if len({label.question.operation for label in labels}) < 2:
        raise ImpactlakeError("all labels are of one operation; label a second, so that one can be held out")
    return labels


def _judged(labels: list[Answer]) -> list[Judged]:
    return judge([analysis_of(label.question) for label in labels], [bool(label.impact) for label in labels])


def _is_contrary(taught: Scored) -> bool:
    """Swapped or shuffled answers can be learnt like any others, so holding some out does not expose them."""
    contradicted = ~taught.impacts[taught.logits > SURE_LOGIT], taught.impacts[taught.logits < -SURE_LOGIT]
    return all(side.sum() >= LEAST_CONTRADICTED and side.mean() > MOST_CONTRADICTED for side in contradicted)


def _held_out_predictions(
    labels: list[Answer], taught: Scored, earlier: list[Answer], taught_before: Scored, rehearsed: Scored
) -> tuple[Flags, Flags]:
    """Each operation is held out once. The current model is refitted without it too, or it would know the answers."""
    operations = np.array([label.question.operation for label in labels])
    by_current, by_new = np.zeros(len(labels), bool), np.zeros(len(labels), bool)
    for inside, outside in GroupKFold(min(FOLDS, len(set(operations)))).split(operations, groups=operations):
        held_operations, held_keys = set(operations[outside]), {labels[index].question.key for index in outside}
        is_kept = [old.operation not in held_operations and old.key not in held_keys for old, _, _ in earlier]
        held_out = taught.rows(outside)
        by_current[outside] = held_out.predicted(
            fit_adjustments(taught_before.rows(np.array(is_kept, bool)), rehearsed)
        )
        by_new[outside] = held_out.predicted(fit_adjustments(taught.rows(inside), rehearsed))
    return by_current, by_new


def _standing(predicted: Flags, sentences: Scored) -> Standing:
    return Standing(int((predicted != sentences.impacts).sum()), measured(predicted, sentences.impacts))
