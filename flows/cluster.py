"""Read reports on a Dask cluster. A file's bytes go there and its records come back; only the flow writes the lake."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tasks.cluster_worker import SentModel, read_on_worker
from tasks.documents import reader_version
from tasks.errors import ImpactlakeError
from tasks.records import Reading, Report
from tasks.workers import QUEUED_A_WORKER, Readers, stopped_reading

CONNECT_SECONDS = 15
# Long enough for a lost worker to be restarted.
WORKER_WAIT_SECONDS = 60
LOOK_SECONDS = 2


@contextmanager
def cluster_readers(address: str, lake_model: Path | None) -> Iterator[Readers]:
    try:
        import dask
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError as error:
        raise ImpactlakeError("reading on Dask needs an extra: in a clone, run pip install '.[dask]'") from error

    model = SentModel(lake_model.name, lake_model.read_bytes()) if lake_model else None
    with ExitStack() as stack:
        # A large PDF is no mistake, and a lost cluster is told once, in our words.
        stack.enter_context(dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}))
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        runner = stack.enter_context(DaskTaskRunner(address=address, client_kwargs={"timeout": CONNECT_SECONDS}))
        try:
            client = runner.client
        except (OSError, ValueError) as error:
            raise ImpactlakeError(f"cannot reach the Dask scheduler at {address}: {error}") from error

        def begin(report: Report) -> Callable[[], Reading]:
            # Not as a Prefect task: each worker would have to reach the Prefect server, which may be on loopback.
            with _cluster_lost_as_error(client, address):
                future = client.submit(read_on_worker, report, reader_version(), model, pure=False)
            return partial(_outcome, client, address, report, future)

        def window() -> int:
            with _cluster_lost_as_error(client, address):
                return QUEUED_A_WORKER * max(sum(client.nthreads().values()), 1)

        yield Readers(begin, window, lake_model)


def _outcome(client: Any, address: str, report: Report, future: Any) -> Reading:
    """Dask itself gives the reports of a lost worker to another."""
    from distributed import KilledWorker

    with _cluster_lost_as_error(client, address):
        while True:
            try:
                reading: Reading = future.result(LOOK_SECONDS)
            except KilledWorker:
                return stopped_reading(report.source, "the Dask workers that took this file were lost")
            except TimeoutError:
                client.wait_for_workers(1, WORKER_WAIT_SECONDS)
            else:
                return reading


@contextmanager
def _cluster_lost_as_error(client: Any, address: str) -> Iterator[None]:
    """Such a fault is not a report's, so the run ends, and the next one reads on from raw/."""
    from distributed.client import ClosedClientError

    try:
        if client.status != "running":
            raise ClosedClientError
        yield
    except TimeoutError as error:
        raise ImpactlakeError(
            f"the Dask scheduler at {address} has had no worker for {WORKER_WAIT_SECONDS} s"
        ) from error
    except (OSError, CancelledError, ClosedClientError) as error:
        raise ImpactlakeError(f"lost the Dask scheduler at {address}") from error
