from typing import Any

import click

from impactlake.options import crawl_options, setting
from tasks.settings import NIGHTLY_CRON, SWEEP_CRON, Settings


def _cron(text: str) -> str:
    from prefect.client.schemas.schedules import CronSchedule

    try:
        return CronSchedule(cron=text.strip()).cron
    except ValueError as error:
        raise ValueError(f"{text!r} is not a cron line such as '{NIGHTLY_CRON}'") from error


@click.command()
@setting("cron", default=NIGHTLY_CRON, metavar="CRON", help="When to run, in UTC.")
@setting("sweep-cron", default=SWEEP_CRON, metavar="CRON", help="When to sweep. Empty turns it off.")
@setting("name", default="nightly", help="The deployment's name; one a lake.")
@setting(
    "port",
    default=4200,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Of the Prefect server that is started if none is configured.",
)
@crawl_options
def serve(cron: str, sweep_cron: str, name: str, port: int, **options: Any) -> None:
    """Run every night, and sweep once a week, until stopped.

    It uses the Prefect server of PREFECT_API_URL, or else starts one on loopback. A failed or suspicious run
    calls IMPACTLAKE_WEBHOOK_URL.

    \b
    Example:
      impactlake serve --lake /srv/impactlake/data_lake
    """
    from deployments.nightly import serve_nightly

    try:
        cron, sweep_cron = _cron(cron), sweep_cron.strip() and _cron(sweep_cron)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    if not name.replace("-", "_").isidentifier():
        raise click.UsageError(f"{name!r} is not a name such as nightly-uganda")

    def announce(url: str) -> None:
        sweeps = f"sweeps at '{sweep_cron}'" if sweep_cron else "no sweep"
        click.echo(f"Serving impactlake/{name} on {url}: runs at '{cron}' UTC, {sweeps}. Ctrl-C stops it.")

    serve_nightly(Settings(**options), name, cron, sweep_cron, port, announce)
