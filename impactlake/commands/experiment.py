from pathlib import Path

import click

from impactlake.commands.experiment_counts import counts, out_option
from impactlake.output import print_table, printable

BEST_SHOWN = 10
labels_option = click.option(
    "--labels",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="JSON lines with text, impact, operation and optionally date.",
)
validation_option = click.option(
    "--validation",
    default=0.1,
    type=click.FloatRange(0.01, 0.5),
    metavar="SHARE",
    help="Hold out the latest operations that have this share of the sentences.",
)


@click.group(commands=[counts])
def experiment() -> None:
    """Repeat a published experiment on labelled data.

    \b
    Example:
      impactlake experiment classifiers --labels labels.jsonl --out results
    """


@experiment.command()
@labels_option
@out_option
@validation_option
def classifiers(labels: Path, out: Path, validation: float) -> None:
    """Compare trigger words and 64 settings of four classifiers, as Riezebos (2019) did.

    \b
    Example:
      impactlake experiment classifiers --labels labels.jsonl --out results
    """
    _check(labels, out, validation)

    from flows.experiments import compare_classifiers
    from flows.server import prefect_server

    with prefect_server():
        results = compare_classifiers(labels, out, validation)
    learnt = sorted((result for result in results if result.features), key=lambda result: -result.f1)
    rows = []
    for r in [*learnt[:BEST_SHOWN], *(result for result in results if not result.features)]:
        notes = {"stemmed": r.stemming, "no stop words": r.stop_words_removed, "no rare": r.rare_features_dropped}
        setting = filter(None, [r.classifier, r.features, r.weighting, *filter(notes.get, notes)])
        rows.append([", ".join(setting), f"{r.precision:.3f}", f"{r.recall:.3f}", f"{r.f1:.3f}"])
    print_table([f"the best {BEST_SHOWN} settings, and the baselines", "precision", "recall", "F1"], rows)
    click.echo("\n" + printable(f"All {len(results)} are in {out / 'results.csv'}, beside the plots."))


@experiment.command()
@labels_option
@out_option
@validation_option
@click.option("--seeds", default=10, type=click.IntRange(1, 100), metavar="N", help="Repeats of each curve.")
def sampling(labels: Path, out: Path, validation: float, seeds: int) -> None:
    """Draw learning curves: by operation, for each way of choosing what to label, and with self-training.

    \b
    Example:
      impactlake experiment sampling --labels labels.jsonl --out curves
    """
    _check(labels, out, validation)

    from flows.experiments import compare_sampling
    from flows.server import prefect_server

    with prefect_server():
        pool, summaries = compare_sampling(labels, out, validation, seeds)
    click.echo("With all labels: precision {:.3f}, recall {:.3f}, F1 {:.3f}.\n".format(*pool.full))
    rows = ([s.strategy, f"{s.f1_at_20_percent:.3f}", s.labels_needed, f"{s.share_needed:.0%}"] for s in summaries)
    print_table(["strategy", "F1 from 20%", "labels to be within 0.01", "share"], rows)
    click.echo(
        "\n" + printable(f"These are means over seeds. The curves are in {out / 'results.csv'}, beside the plots.")
    )


def _check(labels: Path, out: Path, validation: float) -> None:
    """A wrong file or folder is told now, and not after the server's start or the fitting."""
    from tasks.learn.experiments.corpus import read_corpus

    corpus = read_corpus(labels, validation)
    out.mkdir(parents=True, exist_ok=True)
    latest = len({example.operation for example in corpus.validation})
    click.echo(
        f"Without duplicates: {len(corpus.train):,} sentences to train on,"
        f" and {len(corpus.validation):,} to validate on (latest operations: {latest:,})."
    )
