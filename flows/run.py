"""What a flow's tasks share while it runs: the lake, its database, the readers and the run's record."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import Event

import duckdb
import httpx
from duckdb import DuckDBPyConnection
from prefect.artifacts import create_markdown_artifact
from rich.progress import Progress

from flows.cluster import cluster_readers
from flows.progress import progress_display
from tasks.alerts import call_webhook
from tasks.errors import ImpactlakeError
from tasks.history import RunRecord, last_runs
from tasks.lake import Lake
from tasks.learn.teach.models import adopted_model
from tasks.load.database import draft_database, working_database
from tasks.records import Document
from tasks.settings import WEBHOOK_URL, Settings, secret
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
        self.stopped = Event()
        self.unconfirmed = 0
        """Known files that a sweep could not fetch again."""
        self._progress = progress
        self._bar = progress.add_task("", total=None)

    def show(self, activity: str, total: int | None = None) -> None:
        self._progress.remove_task(self._bar)
        self._bar = self._progress.add_task(activity, total=total)

    def advance(self, reports: int = 1) -> None:
        self._progress.advance(self._bar, reports)

    def save(self) -> None:
        """If the process is killed, this is the record that stays."""
        self.record.save(self.lake, "unfinished")


@contextmanager
def open_run(
    settings: Settings, command: str, on_draft: bool = False, models: list[str] | None = None
) -> Iterator[Run]:
    lake, record = Lake(settings.lake), RunRecord(command)
    try:
        with (
            _failure_noted(lake, record),
            lake.locked(command),
            (draft_database if on_draft else working_database)(lake) as database,
            _readers(settings, adopted_model(lake, models)) as readers,
            progress_display() as progress,
        ):
            record.reader_version = readers.version
            run = Run(settings, record, database, readers, progress)
            for previous in last_runs(lake, 1):
                if previous["outcome"] == "unfinished":
                    record.suspect(f"the run of {previous['started_at'][:16]} UTC was killed; this one takes it up")
            run.save()
            try:
                yield run
            finally:
                run.stopped.set()
            record.save(lake, "done")  # while the lock is held, or the next run could take this one for killed
    finally:
        _tell(settings, record)


def _readers(settings: Settings, lake_model: Path | None) -> AbstractContextManager[Readers]:
    if settings.dask_address:
        return cluster_readers(settings.dask_address, lake_model)
    return start_readers(settings.workers, lake_model)


@contextmanager
def alert_on_failure(settings: Settings, command: str) -> Iterator[None]:
    """For what goes wrong before there is a run."""
    secret(WEBHOOK_URL)  # a wrong one is told now, and not on the night that it is needed
    try:
        yield
    except (ImpactlakeError, OSError) as error:
        record = RunRecord(command)
        record.mark("failed", str(error))
        call_webhook(settings, record)
        raise


@contextmanager
def _failure_noted(lake: Lake, record: RunRecord) -> Iterator[None]:
    try:
        yield
    except (duckdb.OperationalError, duckdb.FatalException) as error:
        # The machine's fault, such as a full disk, and not the program's.
        record.mark("failed", f"cannot write the lake {lake.root}: {str(error).splitlines()[0]}")
        raise ImpactlakeError(record.error) from error
    except BaseException as error:
        if isinstance(error, Exception):
            record.mark("failed", str(error) or type(error).__name__)
        elif record.outcome != "done":
            record.mark("failed", "interrupted")
        raise


def _tell(settings: Settings, record: RunRecord) -> None:
    """The webhook, the history and Prefect; none of them may hide how the run ended."""
    lake = Lake(settings.lake)
    call_webhook(settings, record)
    if record.path(lake).exists():  # a lake that was refused stays untouched
        with suppress(OSError):
            record.save(lake, record.outcome, record.error)
    with suppress(httpx.HTTPError):
        # Indented, so that Markdown shows a server's words as they are.
        summary = "\n".join(f"    {line}" for line in record.summary())
        create_markdown_artifact(summary, key="impactlake-summary", description=f"{record.command}: {record.outcome}")
