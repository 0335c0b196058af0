"""A text's labels, as what the network should answer. Where there is no label the row is zeros, which costs nothing."""

from typing import NamedTuple

import numpy as np

from tasks.extract.analysis import Analysis, Candidate
from tasks.extract.network import KINDS, NAME_ROLES, SCOPE, SCOPES, STATUS, STATUSES, Floats, NameRole
from tasks.learn.labelled import LabelledFigure, LabelledSentence, LabelledText


class Targets(NamedTuple):
    impacts: Floats
    """A row a sentence: no, yes."""
    candidates: Floats
    names: Floats


def text_targets(text: LabelledText) -> Targets:
    impacts = np.zeros((len(text.analyses), 2), np.float32)
    candidates = [np.zeros((len(analysis.candidates), SCOPE.stop), np.float32) for analysis in text.analyses]
    for position, sentence in text.sentences.items():
        impacts[position, int(sentence.is_impact)] = 1
        candidates[position] = candidate_targets(sentence)
    names = [_name_targets(analysis, text.names[at] if text.names else []) for at, analysis in enumerate(text.analyses)]
    return Targets(impacts, np.vstack(candidates), np.vstack(names))


def candidate_targets(sentence: LabelledSentence) -> Floats:
    """Ones and zeros, laid out as a Verdict's logits are."""
    rows = np.zeros((len(sentence.analysis.candidates), SCOPE.stop), np.float32)
    for row, candidate in zip(rows, sentence.analysis.candidates, strict=True):
        figure = next((f for f in sentence.figures if _is_on(f, candidate, sentence.analysis)), None)
        row[KINDS.index((figure.subject, figure.effect) if figure else None)] = 1
        if figure:
            row[STATUS][STATUSES.index(figure.status)] = 1
            row[SCOPE] = [scope == figure.scope for scope in SCOPES]
    return rows


def _is_on(figure: LabelledFigure, candidate: Candidate, analysis: Analysis) -> bool:
    number = analysis.terms[candidate.count.index]
    return number.start < figure.span[1] and figure.span[0] < number.end


def _name_targets(analysis: Analysis, roles: list[NameRole]) -> Floats:
    """A long list is one judgement, so each of its names weighs less."""
    rows = np.zeros((len(analysis.names), len(NAME_ROLES)), np.float32)
    for row, name, role in zip(rows, analysis.names, roles, strict=False):
        row[NAME_ROLES.index(role)] = name.list_size**-0.5
    return rows
