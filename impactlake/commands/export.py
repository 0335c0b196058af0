from datetime import date
from pathlib import Path

import click

from impactlake.options import event_filters, lake_option
from impactlake.output import counted, print_table, printable

FORMATS = ("parquet", "csv", "ibf", "emdat", "montandon")


@click.command()
@click.option("--format", "format_name", required=True, type=click.Choice(FORMATS, case_sensitive=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="An earlier export in it is replaced; other files stay.",
)
@event_filters
@lake_option
def export(
    format_name: str, out: Path, country: tuple[str, ...], hazard: tuple[str, ...], since: date | None, lake: Path
) -> None:
    """Write files for modellers, with a manifest.

    \b
    parquet, csv  every published table
    ibf           510's impact template: a row an event and a row an area
    emdat         the EM-DAT layout that CLIMADA reads: a row an event and country
    montandon     STAC items for IFRC's Montandon, one a line

    \b
    Example:
      impactlake export --format ibf --out uganda --country UGA --hazard flood --hazard "flash flood"
    """
    from tasks.export.export import export as write_export
    from tasks.export.filters import Filters, UnknownFilterError
    from tasks.lake import Lake

    try:
        exported = write_export(Lake(lake), format_name, out, Filters(country, hazard, since))
    except UnknownFilterError as error:
        raise click.UsageError(str(error)) from error
    click.echo(printable(f"Exported {counted(exported.events, 'event')} to {out}, with a manifest.json:"))
    print_table(["file", "rows"], exported.rows_by_file.items())
    for warning in exported.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    if not exported.events:
        click.echo("Warning: no event in the lake matches.", err=True)
