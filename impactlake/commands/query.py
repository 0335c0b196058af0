from itertools import islice
from pathlib import Path

import click

from impactlake.options import lake_option
from impactlake.output import print_csv, print_jsonl, print_table

MOST_TABLE_ROWS = 2000


class _TakesComments(click.Command):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        # SQL that opens with a comment would be taken for an option.
        spaced = [f" {text}" if text.startswith("--") and "\n" in text else text for text in arguments]
        return super().parse_args(context, spaced)


@click.command(cls=_TakesComments)
@click.argument("sql")
@click.option(
    "--format", "output_format", type=click.Choice(["table", "csv", "jsonl"], case_sensitive=False), default="table"
)
@lake_option
def query(sql: str, output_format: str, lake: Path) -> None:
    """Run read-only SQL on the published database.

    Start from event_impacts, area_impacts or figures. "show tables" lists all the tables.

    \b
    Example:
      impactlake query "select name, people_dead from event_impacts" --format csv
    """
    from tasks.export.query import query as run_query
    from tasks.lake import Lake

    with run_query(Lake(lake), sql) as (columns, rows):
        if output_format == "csv":
            print_csv(columns, rows)
        elif output_format == "jsonl":
            print_jsonl(columns, rows)
        else:
            print_table(columns, islice(rows, MOST_TABLE_ROWS))
            if next(rows, None) is not None:
                click.echo(f"Only the first {MOST_TABLE_ROWS:,} rows are shown; --format csv gives all.", err=True)
