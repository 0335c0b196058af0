"""A progress bar for a command that runs no flow. In a log file it prints nothing."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


def tracked(activity: str, items: Iterable[Item], total: int | None = None) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(items, activity, total, console=console, transient=True, disable=not console.is_terminal)
