"""How well yes-or-no predictions match their labels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]


class Measured(NamedTuple):
    precision: float
    recall: float
    f1: float


def measured(predicted: Flags, impacts: Flags) -> Measured:
    right, found, labelled = (int(flags.sum()) for flags in (predicted & impacts, predicted, impacts))
    return Measured(right / max(found, 1), right / max(labelled, 1), 2 * right / max(found + labelled, 1))
