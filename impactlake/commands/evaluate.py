from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from impactlake.output import print_json, print_table

if TYPE_CHECKING:
    from tasks.learn.evaluate import Evaluation
    from tasks.learn.scores import Estimate

NO_DATA = "../shared/data is absent, so these scores are on {:,} written sentences that were kept from training."


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of real texts and reports that the labels point into.  [default: ../shared/data]",
)
@click.option("--format", "output_format", type=click.Choice(["table", "jsonl"], case_sensitive=False), default="table")
def evaluate(data: Path | None, output_format: str) -> None:
    """Score the shipped models on set-aside data, beside simple baselines.

    \b
    Example:
      impactlake evaluate
    """
    from tasks.learn import evaluate as scoring
    from tasks.learn.labelled import default_data_folder

    data = data or default_data_folder()
    evaluation = scoring.evaluate(data)
    about = ("Scores on {:,} set-aside real sentences." if data else NO_DATA).format(evaluation.sentences)
    if output_format == "table":
        twice, kappa = scoring.label_agreement()
        click.echo(
            f"{about}\nThey are model-labelled; on {twice} real ones labelled twice, Cohen's kappa is {kappa:.2f}."
        )
        _print_tables(evaluation)
        return
    click.echo(about, err=True)
    for row in evaluation.accuracies:
        print_json(asdict(row) | {name: getattr(row, name)._asdict() for name in ("precision", "recall", "f1")})
    for calibration in evaluation.calibrations:
        print_json({"measure": "calibration error", "part": calibration.column, "error": calibration.error._asdict()})


def _print_tables(evaluation: "Evaluation") -> None:
    for measure in dict.fromkeys(row.measure for row in evaluation.accuracies):
        click.secho(f"\n{measure[0].upper()}{measure[1:]}", bold=True)
        rows = (
            [r.part, r.method, r.labelled, f"{r.precision.value:.3f}", f"{r.recall.value:.3f}", _with_interval(r.f1)]
            for r in evaluation.accuracies
            if r.measure == measure
        )
        print_table(["part", "method", "labelled", "precision", "recall", "F1 (95% interval)"], rows)
    click.secho("\nExpected calibration error", bold=True)
    errors = ([row.column, len(row.predictions), _with_interval(row.error)] for row in evaluation.calibrations)
    print_table(["column", "predictions", "error (95% interval)"], errors)


def _with_interval(estimate: "Estimate") -> str:
    return "{:.3f} ({:.3f}-{:.3f})".format(*estimate)
