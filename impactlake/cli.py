"""The `impactlake` command. Its subcommands import what they need when they run, so that it starts at once."""

import errno
import io
import sys
from typing import Any

import click

from impactlake.commands.add import add
from impactlake.commands.ask import ask
from impactlake.commands.check import check
from impactlake.commands.demo import demo
from impactlake.commands.evaluate import evaluate
from impactlake.commands.experiment import experiment
from impactlake.commands.export import export
from impactlake.commands.label import label
from impactlake.commands.query import query
from impactlake.commands.read import read
from impactlake.commands.rebuild import rebuild
from impactlake.commands.report import report
from impactlake.commands.run import run
from impactlake.commands.serve import serve
from impactlake.commands.status import status
from impactlake.commands.train import train
from impactlake.commands.train_ask import train_ask
from impactlake.output import printable
from tasks.errors import ImpactlakeError
from tasks.settings import VERSION


class _PlainErrors(click.Group):
    """A failure that the user can mend is one line and exit status 1, not a traceback."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except ImpactlakeError as error:
            raise click.ClickException(printable(str(error), keep_lines=True)) from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # `| head`; click ends quietly
            raise click.ClickException(
                ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))
            ) from error


@click.group(
    cls=_PlainErrors,
    commands=[
        *(demo, run, serve, add, read, query, export, report, status, check, rebuild),
        *(label, train, evaluate, experiment, ask, train_ask),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="impactlake")
def main() -> None:
    """Disaster impact figures from IFRC reports, each with its quote, in DuckDB and Parquet.

    \b
    Example:
      impactlake demo
    """
    # Reports hold letters that a Windows pipe's or an ASCII locale's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
