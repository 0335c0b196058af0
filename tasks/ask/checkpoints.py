"""What is known of a checkpoint without loading it. A checkpoint is a hub name or a folder."""

import json
from pathlib import Path
from typing import Any

from tasks.errors import ImpactlakeError

DEFAULT_CHECKPOINT = "google/flan-t5-base"
SMALL_CHECKPOINT = "google/flan-t5-small"
FORMULATIONS = ("generation", "regression", "classification")
BASELINES = ("regex", "dependency", "predicates")
LEAST_CONFIDENCE = 0.7
MOST_TRAINING = 2100
SETTINGS_FILE = "impactlake.json"
# Of untrained generation, as `impactlake experiment counts` fits them on the tuning part of the project's labels.
TEMPERATURES = {DEFAULT_CHECKPOINT: 2.0, SMALL_CHECKPOINT: 2.0}


def trained_settings(checkpoint: str) -> dict[str, Any]:
    """The formulation and the calibration, if `train-ask` wrote this folder."""
    path = Path(checkpoint, SETTINGS_FILE)
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (ValueError, TypeError) as error:
        raise ImpactlakeError(f"{path} is damaged; train the model again") from error
