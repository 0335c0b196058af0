import shlex
from pathlib import Path

import click

from impactlake.commands.run import run_nightly
from impactlake.options import LAKE_FOLDER
from impactlake.output import print_table
from tasks.errors import ImpactlakeError
from tasks.settings import Selection, Settings
from tasks.sql_files import sql_file

MARKER = "FICTIONAL.txt"


@click.command()
@click.option("--lake", default=Path("demo_lake"), type=LAKE_FOLDER, help="The demo's own lake.")
def demo(lake: Path) -> None:
    """Try the nightly flow on a few fictional reports, with no network.

    \b
    Example:
      impactlake demo
    """
    from impactlake.demo.server import demo_api
    from tasks.export.query import query
    from tasks.lake import Lake, write_whole

    if Lake(lake).working_database.exists() and not (lake / MARKER).exists():
        raise ImpactlakeError(f"{lake} is a real lake, and the demo's reports are fictional; give it another --lake")
    write_whole(lake / MARKER, b"`impactlake demo` made this lake. Its reports and figures are fictional.\n")
    with demo_api() as server:
        run_nightly(Settings(lake=lake, api_url=server.api_url, pcodes=f"{server.origin}/pcodes.csv"), Selection())
    click.echo("\nThe toll of each fictional disaster, and the words behind it:\n")
    with query(Lake(lake), sql_file("examples/tolls_with_quotes.sql")) as result:
        print_table(*result)
    sql = "select appeal_code, subject, effect, value from impacts"
    click.echo(f'\nNext: impactlake query --lake {shlex.quote(str(lake))} "{sql}"')
