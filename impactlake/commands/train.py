from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from impactlake.commands.rebuild import read_again
from impactlake.options import dask_option, lake_option, workers_option
from impactlake.output import print_table, printable
from tasks.errors import ImpactlakeError
from tasks.settings import Settings

if TYPE_CHECKING:
    from tasks.learn.teach.trial import Trial

FEATURES_SHOWN = 10
SIGNIFICANT = 0.05


@click.command()
@click.option("--dry-run", is_flag=True, help="Compare the models, and change nothing.")
@click.option("--back", is_flag=True, help="Go back to the model that the lake had before. The labels stay.")
@lake_option
@workers_option
@dask_option
def train(dry_run: bool, back: bool, lake: Path, workers: int, dask_address: str) -> None:
    """Fit the sentence classifier to the lake's labels, and adopt it for this lake if it is no worse.

    Adopting a model, or going back, reads the stored reports again and publishes the tables.

    \b
    Example:
      impactlake label
      impactlake train
      impactlake train --back
    """
    if dry_run and back:
        raise click.UsageError("give only one of --dry-run and --back")

    from tasks.lake import Lake
    from tasks.learn.teach.models import adopted_names

    folders = Lake(lake)
    if not dry_run:
        folders.check_usable()
    names = adopted_names(folders)
    if back:
        if not names:
            raise ImpactlakeError(f"{lake} uses the shipped model; there is none to go back to")
        names.pop()
    else:
        from tasks.learn.teach.trial import try_new_model

        trial = try_new_model(folders)
        if not trial:
            click.echo(f"The lake's model {names[-1]} has learnt these labels already.")
            return
        _print_trial(trial)
        if trial.objection or dry_run:
            click.echo(f"\nNot adopted: {trial.objection or 'it is no worse, but this is a dry run'}")
            return
        names.append(trial.store(folders))
        click.echo("\nThe new model is no worse. Reading the lake's reports with it.")
    # The lake keeps the list of areas that it has.
    read_again(Settings(lake=lake, pcodes="", workers=workers, dask_address=dask_address), names)
    in_use = (
        f"its own model {printable(names[-1])}; `impactlake train --back` goes back" if names else "the shipped model"
    )
    click.echo(f"\nThe lake now uses {in_use}.")


def _print_trial(trial: "Trial") -> None:
    click.echo(f"{len(trial.labels):,} labels of {trial.operations:,} operations, each operation held out once:\n")
    standings = {"current": trial.current, "new": trial.new}
    rows = ([name, own.wrong, *(f"{value:.3f}" for value in own.scores)] for name, own in standings.items())
    print_table(["model", "wrong", "precision", "recall", "F1"], rows)
    chance = "more than chance" if trial.p_value < SIGNIFICANT else "which may be chance"
    click.echo(
        f"\nThe new model mends {trial.mended:,} and breaks {trial.broken:,}, {chance}"
        f" (McNemar's test, p = {trial.p_value:.2g})."
        f"\nOf {trial.checked:,} sentences that the shipped model learnt from, it gets"
        f" {abs(trial.forgotten):,} {'fewer' if trial.forgotten < 0 else 'more'} wrong."
        "\n\nThe most telling features that it adds (loc is a place, 00 a number):\n"
    )
    ordered = sorted(trial.adjustments.items(), key=lambda pair: -abs(pair[1]))
    sides = (
        [(gram, f"{weight:+.2f}") for gram, weight in ordered if weight * sign > 0][:FEATURES_SHOWN] for sign in (1, -1)
    )
    pairs = zip_longest(*sides, fillvalue=("", ""))
    print_table(["for impact", "weight", "against", "weight"], ([*one, *other] for one, other in pairs))
