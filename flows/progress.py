"""Progress on a terminal; in a log file, nothing."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, Task, TimeElapsedColumn
from rich.text import Text


class _Count(MofNCompleteColumn):
    def render(self, task: Task) -> Text:
        return super().render(task) if task.total or task.completed else Text()


def progress_display() -> Progress:
    console = Console(stderr=True)
    columns = SpinnerColumn(), "{task.description}", BarColumn(), _Count(), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)
