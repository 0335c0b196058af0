"""The Prefect server that a flow reports to: the configured one, or else one of our own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies

import httpx
from prefect import get_client, settings
from prefect.events.worker import EventsWorker

from flows.progress import progress_display
from flows.run import alert_on_failure
from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.settings import Settings

STARTUP_SECONDS = 180


@contextmanager
def ready_to_run(run_settings: Settings, command: str) -> Iterator[None]:
    """A lake in use is told at once, and not after a server has started."""
    with ExitStack() as stack:
        with alert_on_failure(run_settings, command):
            Lake(run_settings.lake).check_usable()
            url = stack.enter_context(prefect_server())
        try:
            yield
        except httpx.HTTPError as error:  # only Prefect's client uses httpx
            with alert_on_failure(run_settings, command):
                raise ImpactlakeError(f"lost the Prefect server at {url}; see `impactlake status`") from error


@contextmanager
def prefect_server(port: int = 0, database: Path | None = None) -> Iterator[str]:
    """Gives the server's address as it may be shown. Without `database`, our own server is temporary."""
    _bypass_proxy_for_loopback()
    if url := settings.get_current_settings().api.url:
        shown = url.replace(urlsplit(url).netloc, urlsplit(url).netloc.rpartition("@")[2])
        if not _answers():
            raise ImpactlakeError(f"cannot reach the Prefect server at {shown}; start it, or unset PREFECT_API_URL")
        yield shown
        return
    with (
        _own_server(port, database) as url,
        settings.temporary_settings(
            {settings.PREFECT_API_URL: url, settings.PREFECT_LOGGING_TO_API_ENABLED: bool(database)}
        ),
    ):
        with (
            progress_display() as progress,
            settings.temporary_settings({settings.PREFECT_API_REQUEST_TIMEOUT: STARTUP_SECONDS}),
        ):
            progress.add_task("Starting a Prefect server", total=None)
            if not _answers():
                raise ImpactlakeError("the Prefect server on loopback did not start")
        try:
            yield url
        finally:
            EventsWorker.drain_all(timeout=30)


@contextmanager
def _own_server(port: int, database: Path | None) -> Iterator[str]:
    # -P: import nothing from the user's folder. In a session of its own, it outlasts Ctrl-C to hear how the flow ended.
    command = [sys.executable, "-P", "-m", "flows.local_server", str(port), str(database or "")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True) as server:
        told = server.stdout.readline().strip() if server.stdout else ""
        if not told.isdigit():
            raise ImpactlakeError(f"cannot start a Prefect server on port {port}: {told}")
        yield f"http://127.0.0.1:{told}/api"


def _answers() -> bool:
    with get_client(sync_client=True) as client:
        return client.api_healthcheck() is None


def _bypass_proxy_for_loopback() -> None:
    """Our own server and the demo's are on this machine, where a proxy cannot find them."""
    if proxies := getproxies():
        os.environ["no_proxy"] = ",".join(filter(None, [proxies.get("no"), "127.0.0.1"]))
