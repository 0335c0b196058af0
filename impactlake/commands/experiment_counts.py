import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from impactlake.commands.train_ask import epochs_option, start_option
from impactlake.output import print_table, printable
from tasks.errors import ImpactlakeError

if TYPE_CHECKING:
    from tasks.learn.counts.experiment import Result


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


MEASURES: dict[str, Callable[["Result"], str]] = {
    "Exact match": lambda r: _share(r.accuracy.exact_match),
    "Digit F1": lambda r: _share(r.accuracy.digit_f1),
    "Share in the right bin": lambda r: _share(r.accuracy.bin_accuracy),
    "Mean squared error of the log count": lambda r: _share(r.accuracy.log_error),
    "Calibration error, before and after": lambda r: f"{r.before.error:.3f} {r.after.error:.3f}",
    "As `ask` would answer: right/given/stated": lambda r: "{right}/{found}/{labelled}".format(**asdict(r.answered)),
    "Passages a second on one core (DREF's are sentences)": lambda r: f"{r.passages_a_second:,.0f}",
}
out_option = click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder for results and plots."
)


@click.command()
@out_option
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with labelled/wad.jsonl and the texts that the labels point into.  [default: ../shared/data]",
)
@start_option
@click.option("--untrained", multiple=True, metavar="NAME|DIR", help="Also score this checkpoint as it is; repeatable.")
@epochs_option
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="For a trial run: N examples of each part.")
def counts(
    out: Path, data: Path | None, checkpoint: str, untrained: tuple[str, ...], epochs: int, limit: int | None
) -> None:
    """Compare the question-answering models, their baselines and the default extractor, as Zhong et al. (2023) did.

    \b
    Example:
      impactlake experiment counts --out counts --untrained google/flan-t5-base
    """
    from tasks.ask.methods import open_answerer, require_extra
    from tasks.learn.labelled import default_data_folder

    require_extra()
    if not (data := data or default_data_folder()):
        raise ImpactlakeError("../shared/data is absent; pass --data with the folder that has labelled/wad.jsonl")
    for name in (checkpoint, *untrained):
        open_answerer("generation", name)  # a wrong name is told now, and not after the training
    out.mkdir(parents=True, exist_ok=True)

    from impactlake.progress import tracked
    from tasks.lake import write_whole
    from tasks.learn.counts import experiment
    from tasks.learn.counts.plots import draw_all

    parts = experiment.read_data(data, limit)
    results: list[Result] = []
    for trial in tracked("Training and scoring", experiment.plan(parts, checkpoint, untrained)):
        results += experiment.run_trial(trial, parts, epochs)
        write_whole(out / "results.jsonl", "".join(f"{json.dumps(asdict(result))}\n" for result in results).encode())
    draw_all(results, out)
    click.echo("Set-aside questions: " + ", ".join(f"{name} {len(part):,}" for name, part in parts.tests.items()))
    by_name = {name: {r.test: r for r in results if r.name == name} for name in (result.name for result in results)}
    for title, measure in MEASURES.items():
        click.secho(f"\n{title}", bold=True)
        rows = ([name, *(measure(own[t]) if t in own else "" for t in parts.tests)] for name, own in by_name.items())
        print_table(["model", *parts.tests], rows)
    click.echo("\n" + printable(f"All of it is in {out / 'results.jsonl'}, beside the plots."))
