"""A sentence's labels, as what the network should answer."""

import numpy as np

from tasks.extract.analysis import Analysis, Candidate
from tasks.extract.network import KINDS, SCOPE, SCOPES, STATUS, STATUSES, Floats
from tasks.learn.labelled import LabelledFigure, LabelledSentence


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
