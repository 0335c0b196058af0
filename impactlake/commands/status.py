from pathlib import Path

import click

from impactlake.options import lake_option
from impactlake.output import counted, print_table, printable
from tasks.sql_files import sql_file

MOST_RUNS = 5
MOST_PROBLEMS = 20
RUN_COLUMNS = ("command", "outcome", "downloaded", "read", "failed", "seconds")


@click.command()
@lake_option
def status(lake: Path) -> None:
    """Show what the lake holds, its last runs and its failures.

    \b
    Example:
      impactlake status --lake demo_lake
    """
    from tasks.export.query import query
    from tasks.history import last_runs
    from tasks.lake import Lake

    folders = Lake(lake)
    problems = []
    if folders.published_database.exists():
        with query(folders, sql_file("status/totals.sql")) as totals:
            counts = zip(next(totals.rows), totals.columns, strict=True)
            click.echo(f"{folders.published_database}: {', '.join(counted(*count) for count in counts)}")
        with query(folders, sql_file("status/problems.sql")) as unread:
            problems = list(unread.rows)
    else:
        click.echo(f"Nothing is published in {lake} yet. Fill it with `impactlake run` or `impactlake add`.")

    if runs := last_runs(folders, MOST_RUNS):
        click.echo("\nLast runs:")
        rows = ([run["started_at"][:16], *(run[column] for column in RUN_COLUMNS)] for run in runs)
        print_table(["started (UTC)", *RUN_COLUMNS], rows)
        for run in runs:
            for message in filter(None, [run["error"], *run["warnings"]]):
                click.echo(printable(f"{run['started_at'][:16]}: {message}"))
    if problems:
        click.echo(f"\n{counted(len(problems), 'report')} not parsed:")
        print_table(unread.columns, problems[:MOST_PROBLEMS])
        if len(problems) > MOST_PROBLEMS:
            click.echo("""All of them: impactlake query "from documents where status <> 'parsed'\"""")
