"""An answerer by its name. PyTorch is imported only for one that needs it."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from tasks.ask.checkpoints import BASELINES
from tasks.errors import ImpactlakeError

NO_EXTRA = "this needs PyTorch and transformers: in the clone, run `uv sync --extra ask` or `pip install '.[ask]'`"


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ImpactlakeError(NO_EXTRA)


def open_answerer(method: str, checkpoint: str) -> Any:
    if method in BASELINES:
        return getattr(import_module(f"tasks.ask.baselines.{method}"), method.title())()
    require_extra()
    return getattr(import_module(f"tasks.ask.models.{method}"), method.title())(checkpoint)
