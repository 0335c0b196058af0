from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

import click

from impactlake.options import appeal_code, country_code, lake_option, pcodes_option, workers_option
from impactlake.summary import print_summary
from tasks.dates import typed_date
from tasks.settings import DEFAULT_API_URL, DEFAULT_USER_AGENT, Selection, Settings


def _api_url(text: str) -> str:
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"{text!r} is not an address such as {DEFAULT_API_URL}")
    return text.strip().rstrip("/") + "/"


@click.command()
@click.option("--since", type=typed_date, metavar="DATE", help="Only reports published on or after this day.")
@click.option("--country", type=country_code, multiple=True, metavar="ISO3", help="Only this country; repeatable.")
@click.option("--appeal", type=appeal_code, multiple=True, metavar="CODE", help="Only this operation; repeatable.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Fetch only the N newest that the lake lacks.")
@lake_option
@click.option(
    "--api-url",
    envvar="IMPACTLAKE_API_URL",
    show_envvar=True,
    default=DEFAULT_API_URL,
    type=_api_url,
    metavar="URL",
    help="IFRC GO's API.",
)
@click.option(
    "--user-agent",
    envvar="IMPACTLAKE_USER_AGENT",
    show_envvar=True,
    default=DEFAULT_USER_AGENT,
    help="How to introduce ourselves to IFRC's servers.",
)
@pcodes_option
@workers_option
def run(
    since: date | None,
    country: tuple[str, ...],
    appeal: tuple[str, ...],
    limit: int | None,
    lake: Path,
    api_url: str,
    user_agent: str,
    pcodes: str,
    workers: int,
) -> None:
    """Fetch and read IFRC's new reports, then publish the tables.

    This is the nightly flow, once. A report that cannot be read is recorded with its cause, and the run goes on.

    \b
    Example:
      impactlake run --country UGA --since 2020-01-01 --limit 25
    """
    run_nightly(Settings(lake, api_url, pcodes, user_agent, workers), Selection(since, country, appeal, limit))


def run_nightly(settings: Settings, selection: Selection) -> None:
    from flows.nightly import nightly
    from flows.server import prefect_server

    with prefect_server():
        print_summary(nightly(settings, selection))
