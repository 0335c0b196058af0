"""Read reports in worker processes, so that one that hangs, crashes or eats memory costs only itself."""

import faulthandler
import multiprocessing
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from pebble import ProcessExpired, ProcessPool
from pebble.pool.process import WORKERS_NAME

from tasks.documents import reader_version, unread
from tasks.limits import MAX_READING_SECONDS, MAX_WORKER_BYTES
from tasks.processes import OUT_OF_MEMORY, watch_this_process
from tasks.records import Reading, Report, Source

QUEUED_A_WORKER = 6
QUEUED_BYTES = 300_000_000


def _read(report: Report, lake_model: Path | None) -> Reading:
    # spaCy would import PyTorch wherever the `ask` extra is installed, which takes a second and 200 MB.
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    # Imported here, so that only the workers pay for loading spaCy.
    from tasks.reading import read_report

    # The pool stops a hang sooner. This ends one that holds the interpreter's lock after the pool's process has died.
    faulthandler.dump_traceback_later(2 * MAX_READING_SECONDS, exit=True)
    try:
        return read_report(report, lake_model)
    finally:
        faulthandler.cancel_dump_traceback_later()


class Readers:
    def __init__(
        self, begin: Callable[[Report], Callable[[], Reading]], window: Callable[[], int], lake_model: Path | None
    ) -> None:
        """`begin` hands a report to a worker, and returns a wait for it. `window` is how many to hand out."""
        self.version = reader_version() + (f"+{lake_model.stem}" if lake_model else "")
        self._begin = begin
        self._window = window

    def read(self, reports: Iterable[Report]) -> Iterator[Reading]:
        """One reading for each report, in order, with only a few reports in memory at a time."""
        window = self._window()
        queued: deque[tuple[int, Callable[[], Reading]]] = deque()
        for report in reports:
            error = report.source.error
            queued.append((len(report.data), partial(unread, report.source, error) if error else self._begin(report)))
            while len(queued) > window or (len(queued) > 1 and sum(size for size, _ in queued) > QUEUED_BYTES):
                yield self._versioned(queued.popleft()[1]())
        while queued:
            yield self._versioned(queued.popleft()[1]())

    def _versioned(self, reading: Reading) -> Reading:
        return replace(reading, document=replace(reading.document, reader_version=self.version))


def schedule(pool: ProcessPool, report: Report, lake_model: Path | None) -> Future[Reading]:
    return pool.schedule(_read, [report, lake_model], timeout=MAX_READING_SECONDS)


def outcome_of(source: Source, future: Future[Reading]) -> Reading:
    try:
        return future.result()
    except TimeoutError:
        cause = f"reading took longer than the limit of {MAX_READING_SECONDS} seconds"
    except ProcessExpired as error:
        too_much = f"reading took more than the limit of {MAX_WORKER_BYTES // 1_000_000:,} MB of memory"
        cause = too_much if error.exitcode == OUT_OF_MEMORY else "the reader crashed on this file"
    except Exception as error:
        cause = f"the reader failed on this file ({type(error).__name__}: {error})"
    return stopped_reading(source, cause)


def stopped_reading(source: Source, cause: str) -> Reading:
    """The fault may be the machine's and not the file's; an error on the source has it tried again."""
    return unread(replace(source, error=cause), cause)


@contextmanager
def start_readers(workers: int, lake_model: Path | None = None) -> Iterator[Readers]:
    with process_pool(workers) as pool:

        def begin(report: Report) -> Callable[[], Reading]:
            return partial(outcome_of, report.source, schedule(pool, report, lake_model))

        yield Readers(begin, lambda: workers * QUEUED_A_WORKER, lake_model)


@contextmanager
def process_pool(workers: int) -> Iterator[ProcessPool]:
    # Forking a process that has threads, as Prefect's does, can deadlock.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPool(workers, initializer=watch_this_process, initargs=[MAX_WORKER_BYTES], context=context)
    try:
        yield pool
    finally:
        try:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        finally:
            # If Ctrl-C cuts that short, a scheduled run would wait for its workers for ever.
            for worker in multiprocessing.active_children():
                if worker.name == WORKERS_NAME:
                    worker.kill()
