"""The few lines that end a run."""

from typing import TYPE_CHECKING

import click

from impactlake.output import counted, printable

if TYPE_CHECKING:
    from flows.run import Run

MOST_PROBLEMS = 5


def print_summary(run: "Run") -> None:
    record, lake = run.record, run.lake
    for warning in record.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    if record.command in ("run", "sweep"):
        click.echo(f"Listed {counted(record.listed, 'report')}, downloaded {record.downloaded:,}.")
    problems = [document for document in run.documents if document.status != "parsed"]
    if record.read:
        click.echo(
            f"Read {counted(record.read, 'report')}: {record.parsed:,} parsed, with {counted(record.figures, 'figure')}"
            + (f"; {len(problems):,} not:" if problems else ".")
        )
    for document in problems[:MOST_PROBLEMS]:
        click.echo(printable(f"  {document.title or document.appeal_code}: {document.error}"))
    if len(problems) > MOST_PROBLEMS:
        click.echo(f"  and {len(problems) - MOST_PROBLEMS:,} more; see `impactlake status`")
    if orphans := sum(document.status == "parsed" and not document.appeal_code for document in run.documents):
        click.echo(f"No appeal code for {counted(orphans, 'report')}, so no event; add again with --appeal CODE.")
    if run.corrections_applied:
        click.echo(f"Applied {counted(run.corrections_applied, 'correction')}.")
    if run.published:
        click.echo(f"Published {lake.published_database} and {lake.current / 'parquet'}.")
    else:
        click.echo(f"Nothing changed; {lake.published_database} is up to date.")
