from pathlib import Path

import click

from impactlake.options import lake_option
from impactlake.output import printable


def _html_file(context: click.Context, option: click.Parameter, path: Path) -> Path:
    # A browser goes by the suffix, and a slip must not replace a database or a report.
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{str(path)!r} does not end in .html")
    return path


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_html_file,
    help="The .html file to write or replace.",
)
@lake_option
def report(out: Path, lake: Path) -> None:
    """Write one HTML page of all events, their figures and the words behind them.

    The page works offline, and makes no request.

    \b
    Example:
      impactlake report --out impacts.html
    """
    from tasks.export.report.page import write_report
    from tasks.lake import Lake

    events = write_report(Lake(lake), out)
    click.echo(printable(f"Wrote {events:,} event{'' if events == 1 else 's'} to {out}; open it in a browser."))
