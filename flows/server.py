"""The Prefect server that a flow reports to: the configured one, or else a temporary one."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import getproxies

from prefect import get_client, settings
from prefect.events.worker import EventsWorker

from flows.progress import progress_display
from tasks.errors import ImpactlakeError

STARTUP_SECONDS = 180
TEMPORARY_SERVER = {
    # With the defaults the server falls behind a quick run, and prints tracebacks when it is stopped.
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_READ_BATCH_SIZE": "100",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "100",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    # It is started with `python -m`, which would import modules from the user's folder.
    "PYTHONSAFEPATH": "1",
}


@contextmanager
def prefect_server() -> Iterator[None]:
    _bypass_proxy_for_loopback()
    if url := settings.get_current_settings().api.url:
        _check_reachable(url)
        yield
        return

    from prefect.server.api.server import SubprocessASGIServer

    os.environ.update(TEMPORARY_SERVER)
    server = SubprocessASGIServer()
    # A database of its own: the user's may belong to another version of Prefect, and would grow nightly.
    with tempfile.TemporaryDirectory(prefix="impactlake-prefect-", ignore_cleanup_errors=True) as folder:
        database = f"sqlite+aiosqlite:///{Path(folder, 'prefect.db')}"
        try:
            with (
                settings.temporary_settings({settings.PREFECT_SERVER_DATABASE_CONNECTION_URL: database}),
                progress_display() as progress,
            ):
                progress.add_task("Starting a temporary Prefect server", total=None)
                server.start(timeout=STARTUP_SECONDS)
            with settings.temporary_settings(
                {settings.PREFECT_API_URL: server.api_url, settings.PREFECT_LOGGING_TO_API_ENABLED: False}
            ):
                yield
        finally:
            EventsWorker.drain_all(timeout=30)
            server.stop()


def _check_reachable(url: str) -> None:
    with get_client(sync_client=True) as client:
        if client.api_healthcheck() is not None:
            raise ImpactlakeError(f"cannot reach the Prefect server at {url}; start it, or unset PREFECT_API_URL")


def _bypass_proxy_for_loopback() -> None:
    """The temporary server and the demo's are on this machine, where a proxy cannot find them."""
    if proxies := getproxies():
        os.environ["no_proxy"] = ",".join(filter(None, [proxies.get("no"), "127.0.0.1"]))
