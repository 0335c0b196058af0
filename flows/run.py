"""What a flow's tasks share while it runs: the lake, its database, the readers and the run's record."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection
from rich.progress import Progress

from flows.progress import progress_display
from tasks.history import RunRecord
from tasks.lake import Lake
from tasks.load.database import draft_database, working_database
from tasks.records import Document
from tasks.settings import Settings
from tasks.workers import Readers, start_readers


class Run:
    # Not a dataclass: Prefect walks through the fields of those at every call of a task.
    def __init__(
        self, settings: Settings, record: RunRecord, database: DuckDBPyConnection, readers: Readers, progress: Progress
    ) -> None:
        self.settings = settings
        self.lake = Lake(settings.lake)
        self.record = record
        self.database = database
        self.readers = readers
        self.documents: list[Document] = []
        self.corrections_applied = 0
        self.published = False
        self._progress = progress
        self._bar = progress.add_task("", total=None)

    def show(self, activity: str, total: int | None = None) -> None:
        self._progress.remove_task(self._bar)
        self._bar = self._progress.add_task(activity, total=total)

    def advance(self) -> None:
        self._progress.advance(self._bar)


@contextmanager
def open_run(settings: Settings, command: str, on_draft: bool = False) -> Iterator[Run]:
    lake, record = Lake(settings.lake), RunRecord(command)
    with (
        lake.locked(),
        (draft_database if on_draft else working_database)(lake) as database,
        start_readers(settings.workers) as readers,
        progress_display() as progress,
    ):
        # If the process is killed, this is the record that stays.
        record.save(lake, "unfinished")
        try:
            yield Run(settings, record, database, readers, progress)
        except BaseException as error:
            record.save(lake, "failed", str(error) or type(error).__name__)
            raise
        record.save(lake, "done")
