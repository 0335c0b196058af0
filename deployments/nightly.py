"""The deployment that `impactlake serve` keeps running: every night, with a weekly sweep, one run at a time."""

import asyncio
import io
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from uuid import UUID

import httpx
from prefect import get_client
from prefect.client.schemas.actions import GlobalConcurrencyLimitUpdate
from prefect.runner import Runner
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from flows.run import alert_on_failure
from flows.scheduled import scheduled
from flows.server import prefect_server
from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.settings import VERSION, Settings


def serve_nightly(
    settings: Settings, name: str, cron: str, sweep_cron: str, port: int, announce: Callable[[str], None]
) -> None:
    """Until Ctrl-C or SIGTERM. `announce` gets the server's address once the schedule stands."""
    lake = Lake(settings.lake.absolute())
    os.environ.update(settings.as_environment())
    with alert_on_failure(settings, "serve"):
        lake.check_format()
        lake.work.mkdir(parents=True, exist_ok=True)
        with prefect_server(port, lake.work / "prefect.db") as url:
            try:
                asyncio.run(_serve(name, cron, sweep_cron, lambda: announce(url)))
            except KeyboardInterrupt:
                return
            except (RuntimeError, ExceptionGroup, httpx.HTTPError) as error:
                raise ImpactlakeError(f"lost the Prefect server at {url}, so no run is scheduled") from error


async def _serve(name: str, cron: str, sweep_cron: str, announce: Callable[[], None]) -> None:
    schedules = [Cron(cron, timezone="UTC", slug="nightly")]
    if sweep_cron:
        schedules.append(Cron(sweep_cron, timezone="UTC", slug="sweep", parameters={"sweep": True}))
    runner = Runner(name, limit=1)
    deployment_id = await runner.aadd_flow(
        scheduled,
        name=name,
        schedules=schedules,
        concurrency_limit=1,
        version=VERSION,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    await _free_slot(deployment_id)
    announce()
    # The runner prints tracebacks when it loses the server. A run is a process of its own, so its summary still shows.
    with redirect_stdout(io.StringIO()):
        await runner.start()


async def _free_slot(deployment_id: UUID) -> None:
    """A run that died together with the server would hold its slot for ever. The lake's lock keeps live runs apart."""
    async with get_client() as client:
        if limit := (await client.read_deployment(deployment_id)).global_concurrency_limit:
            await client.update_global_concurrency_limit(limit.name, GlobalConcurrencyLimitUpdate(active_slots=0))
