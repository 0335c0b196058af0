"""What runs on a Dask worker: a pool of its own, so that a report meets the same limits there as here."""

import multiprocessing
import multiprocessing.util
import tempfile
import threading
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pebble import ProcessPool

from tasks.documents import reader_version
from tasks.errors import ImpactlakeError
from tasks.lake import write_whole
from tasks.records import Reading, Report
from tasks.workers import outcome_of, process_pool, schedule

_STARTING = threading.Lock()
_UNTIL_EXIT = ExitStack()


class SentModel(NamedTuple):
    """A lake's own model. It travels with each report, since a worker shares no disk and may join at any time."""

    name: str
    data: bytes


def read_on_worker(report: Report, version: str, model: SentModel | None) -> Reading:
    if reader_version() != version:
        raise ImpactlakeError(
            f"a Dask worker has the reader {reader_version()}, and this machine {version}; "
            "install the same impactlake and libraries on both"
        )
    with _STARTING:
        pool, lake_model = _own_pool(threading.get_ident()), model and _kept(model)
    return outcome_of(report.source, schedule(pool, report, lake_model))


@cache
def _own_pool(thread: int) -> ProcessPool:
    """One process for each of the worker's threads, which only wait."""
    # Dask's workers are daemons, which may have no children. Ours end by themselves when their parent does.
    multiprocessing.current_process().daemon = False
    # Not atexit, which comes only after the process has waited for its children.
    multiprocessing.util.Finalize(None, _UNTIL_EXIT.close, exitpriority=0)
    return _UNTIL_EXIT.enter_context(process_pool(1))


@cache
def _kept(model: SentModel) -> Path:
    path = Path(_UNTIL_EXIT.enter_context(tempfile.TemporaryDirectory(prefix="impactlake-")), model.name)
    write_whole(path, model.data)
    return path
