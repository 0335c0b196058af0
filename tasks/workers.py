"""Read reports in worker processes, so that one that hangs, crashes or eats memory costs only itself."""

import faulthandler
import multiprocessing
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pebble import ProcessExpired, ProcessPool
from pebble.pool.process import WORKERS_NAME

from tasks.documents import reader_version, unread
from tasks.limits import MAX_READING_SECONDS, MAX_WORKER_BYTES
from tasks.processes import OUT_OF_MEMORY, watch_this_process
from tasks.records import Reading, Report, Source

QUEUED_A_WORKER = 4


def _read(report: Report, lake_model: Path | None) -> Reading:
    # Imported here, so that only the workers pay for loading spaCy.
    from tasks.reading import read_report

    # The pool stops a hang sooner. This ends one that holds the interpreter's lock after the pool's process has died.
    faulthandler.dump_traceback_later(2 * MAX_READING_SECONDS, exit=True)
    try:
        return read_report(report, lake_model)
    finally:
        faulthandler.cancel_dump_traceback_later()


class Readers:
    def __init__(self, pool: ProcessPool, workers: int, lake_model: Path | None) -> None:
        self.version = reader_version() + (f"+{lake_model.stem}" if lake_model else "")
        self._pool = pool
        self._lake_model = lake_model
        self._window = workers * QUEUED_A_WORKER

    def read(self, reports: Iterable[Report]) -> Iterator[Reading]:
        """One reading for each report, in order, with only a few reports in memory at a time."""
        queued: deque[tuple[Source, Future[Reading] | None]] = deque()
        for report in reports:
            arguments = [report, self._lake_model]
            future = None if report.source.error else self._pool.schedule(_read, arguments, timeout=MAX_READING_SECONDS)
            queued.append((report.source, future))
            if len(queued) > self._window:
                yield self._versioned(_outcome(*queued.popleft()))
        while queued:
            yield self._versioned(_outcome(*queued.popleft()))

    def _versioned(self, reading: Reading) -> Reading:
        return replace(reading, document=replace(reading.document, reader_version=self.version))


def _outcome(source: Source, future: Future[Reading] | None) -> Reading:
    if future is None:
        return unread(source, str(source.error))
    try:
        return future.result()
    except TimeoutError:
        cause = f"reading took longer than the limit of {MAX_READING_SECONDS} seconds"
    except ProcessExpired as error:
        too_much = f"reading took more than the limit of {MAX_WORKER_BYTES // 1_000_000:,} MB of memory"
        cause = too_much if error.exitcode == OUT_OF_MEMORY else "the reader crashed on this file"
    except Exception as error:
        cause = f"the reader failed on this file ({type(error).__name__}: {error})"
    # The fault may be the machine's and not the file's; an error on the source has it tried again.
    return unread(replace(source, error=cause), cause)


@contextmanager
def start_readers(workers: int, lake_model: Path | None = None) -> Iterator[Readers]:
    # Forking a process that has threads, as Prefect's does, can deadlock.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPool(workers, initializer=watch_this_process, initargs=[MAX_WORKER_BYTES], context=context)
    try:
        yield Readers(pool, workers, lake_model)
    finally:
        try:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        finally:
            # If Ctrl-C cuts that short, a scheduled run would wait for its workers for ever.
            for worker in multiprocessing.active_children():
                if worker.name == WORKERS_NAME:
                    worker.kill()
