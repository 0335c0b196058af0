from dataclasses import astuple
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from impactlake.options import lake_option
from impactlake.output import counted, print_table, printable
from tasks.errors import ImpactlakeError
from tasks.sql_files import sql_file, sql_folder

if TYPE_CHECKING:
    from tasks.lake import Lake


@click.command()
@click.option("--limit", default=50, type=click.IntRange(min=1), metavar="N", help="Rows to print for each test.")
@lake_option
def check(limit: int, lake: Path) -> None:
    """Test the published tables, and print the rows that need a look.

    A broken key or reference makes it exit with 1. Implausible figures, corrections that match nothing and
    wrong rows in corrections.csv are only listed.

    \b
    Example:
      impactlake check --lake demo_lake
    """
    from tasks.lake import Lake

    folders = Lake(lake)
    broken = [name for name, sql in sql_folder("checks").items() if _report(folders, name, sql, limit)]
    for name, sql in sql_folder("checks/warnings").items():
        _report(folders, name, sql, limit)
    click.echo(printable(_state_of_corrections(folders), keep_lines=True))
    if broken:
        raise ImpactlakeError(f"the published tables fail {' and '.join(broken)}; `impactlake rebuild` makes them anew")


def _report(lake: "Lake", name: str, sql: str, limit: int) -> int:
    """Returns the number of offending rows."""
    from tasks.export.query import query

    with query(lake, sql) as (columns, rows):
        shown = list(islice(rows, limit))
        more = sum(1 for _ in rows)
    click.secho(f"{name}: {counted(len(shown) + more, 'row') if shown else 'ok'}", bold=bool(shown))
    if shown:
        print_table(columns, shown)
        click.echo(f"and {more:,} more; --limit {limit + more} shows all\n" if more else "")
    return len(shown) + more


def _state_of_corrections(lake: "Lake") -> str:
    from tasks.export.query import query
    from tasks.load.corrections import lake_corrections

    try:
        given = [astuple(correction) for correction in lake_corrections(lake)]
    except ImpactlakeError as error:
        return f"{error}\nNo run publishes until this is mended."
    with query(lake, sql_file("status/corrections.sql")) as published:
        is_published = given == list(published.rows)
    state = "as published" if is_published else "changed since the last release; `impactlake rebuild` applies it"
    return f"{lake.corrections}: {counted(len(given), 'correction')}, {state}"
