from datetime import date
from typing import Any

import click

from impactlake.options import crawl_options
from impactlake.summary import print_summary
from tasks.codes import appeal_code, country_code
from tasks.dates import typed_date
from tasks.settings import Selection, Settings


@click.command()
@click.option("--since", type=typed_date, metavar="DATE", help="Only reports published on or after this day.")
@click.option("--country", type=country_code, multiple=True, metavar="ISO3", help="Only this country; repeatable.")
@click.option("--appeal", type=appeal_code, multiple=True, metavar="CODE", help="Only this operation; repeatable.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Fetch only the N newest that the lake lacks.")
@click.option("--sweep", is_flag=True, help="Also read the website's whole list, and look for replaced files.")
@crawl_options
def run(
    since: date | None,
    country: tuple[str, ...],
    appeal: tuple[str, ...],
    limit: int | None,
    sweep: bool,
    **options: Any,
) -> None:
    """Fetch and read IFRC's new reports, then publish the tables.

    This is the nightly flow, once. A report that cannot be read is recorded with its cause, and the run goes on.

    \b
    Example:
      impactlake run --country UGA --since 2020-01-01 --limit 25
    """
    run_nightly(Settings(**options), Selection(since, country, appeal, limit, sweep))


def run_nightly(settings: Settings, selection: Selection) -> None:
    from flows.nightly import nightly
    from flows.server import ready_to_run

    with ready_to_run(settings, "run"):
        print_summary(nightly(settings, selection))
