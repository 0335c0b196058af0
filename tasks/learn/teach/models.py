"""A lake's own models. models/adopted.txt lists them in order: the last is in use, and with none the shipped one is."""

import hashlib
import json
from pathlib import Path

from tasks.errors import ImpactlakeError
from tasks.lake import Lake, write_whole


def adopted_names(lake: Lake) -> list[str]:
    path = _list_file(lake)
    return path.read_text(encoding="utf-8-sig", errors="replace").split() if path.exists() else []


def adopted_model(lake: Lake, names: list[str] | None = None) -> Path | None:
    """With `names`, the one that the lake will use when it has adopted those."""
    names = adopted_names(lake) if names is None else names
    if not names:
        return None
    path = lake.models / f"{names[-1]}.json"
    if not (path.is_file() and _name(path.read_bytes()) == names[-1]):
        raise ImpactlakeError(
            f"the lake's model {path} is missing or damaged; restore it, or run `impactlake train --back`"
        )
    return path


def labels_file(model: Path) -> Path:
    """Of the labels that the model was fitted to."""
    return model.with_suffix(".labels.jsonl")


def store_model(lake: Lake, adjustments: dict[str, float], answers: dict[str, bool], labels: bytes) -> str:
    data = json.dumps({"adjustments": adjustments, "answers": answers}, sort_keys=True).encode()
    path = lake.models / f"{_name(data)}.json"
    write_whole(labels_file(path), labels)
    write_whole(path, data)
    return path.stem


def adopt(lake: Lake, names: list[str]) -> None:
    write_whole(_list_file(lake), "".join(f"{name}\n" for name in names).encode())


def _name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def _list_file(lake: Lake) -> Path:
    return lake.models / "adopted.txt"
