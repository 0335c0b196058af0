"""An answerer by its name. PyTorch is imported only for one that needs it."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from tasks.ask.answerer import Answerer
from tasks.ask.checkpoints import BASELINES
from tasks.errors import ImpactlakeError

NO_EXTRA = "this needs PyTorch and transformers: in the clone, run `uv sync --extra ask` or `pip install '.[ask]'`"


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ImpactlakeError(NO_EXTRA)


def open_answerer(method: str, checkpoint: str) -> Answerer[Any]:
    """Each method is a class of its name, in a module of its name."""
    if method not in BASELINES:
        require_extra()
    folder, arguments = ("baselines", []) if method in BASELINES else ("models", [checkpoint])
    answerer: Answerer[Any] = getattr(import_module(f"tasks.ask.{folder}.{method}"), method.title())(*arguments)
    return answerer
