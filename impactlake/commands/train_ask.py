import tempfile
from functools import partial
from pathlib import Path

import click

from impactlake.output import counted, printable
from tasks.ask.checkpoints import FORMULATIONS, MOST_TRAINING, SMALL_CHECKPOINT
from tasks.errors import ImpactlakeError

start_option = click.option(
    "--checkpoint", default=SMALL_CHECKPOINT, metavar="NAME|DIR", help="The T5 model that training starts from."
)
epochs_option = click.option(
    "--epochs", default=2, type=click.IntRange(1, 100), metavar="N", help="Passes over the examples."
)


@click.command("train-ask")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="A new folder for the model."
)
@click.option(
    "--examples",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your own, beside the project's: a CSV file with question, text and count.",
)
@click.option("--method", type=click.Choice(FORMULATIONS, case_sensitive=False), default=FORMULATIONS[0])
@start_option
@epochs_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=MOST_TRAINING,
    metavar="N",
    help="How many of the project's examples.",
)
def train_ask(out: Path, examples: Path | None, method: str, checkpoint: str, epochs: int, limit: int) -> None:
    """Fine-tune and calibrate a model for `ask`, in a few minutes and without a GPU.

    \b
    Example:
      impactlake train-ask --out my_model
      impactlake ask "How many women were injured?" --checkpoint my_model
    """
    from tasks.ask.methods import require_extra
    from tasks.learn.counts.own_examples import read_examples

    if out.exists() and any(out.iterdir()):
        raise ImpactlakeError(f"{out} is not empty; name a new folder")
    own = read_examples(examples) if examples else []
    require_extra()
    out.parent.mkdir(parents=True, exist_ok=True)

    from impactlake.progress import tracked
    from tasks.learn.counts.examples import calibrate
    from tasks.learn.counts.from_labels import training_and_tuning
    from tasks.learn.counts.training import trained
    from tasks.learn.labelled import default_data_folder

    training, tuning = training_and_tuning(default_data_folder(), own, limit)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".partial-") as folder:
        answerer = trained(method, checkpoint, training, epochs, partial(tracked, "Training"))
        right = calibrate(answerer, tuning)
        answerer.save(draft := Path(folder, "model"))
        if out.exists():
            out.rmdir()
        draft.rename(out)
    click.echo(
        f"Trained on {counted(len(training), 'example')}. Of {len(tuning):,} that calibrated it, {right:,} are right."
    )
    click.echo(printable(f"To use it: impactlake ask QUESTION --checkpoint {out}"))
