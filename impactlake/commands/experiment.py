import click


@click.group()
def experiment() -> None:
    """Repeat a published experiment on labelled data of your own.

    \b
    Example:
      impactlake experiment classifiers --labels labels.jsonl --out results
    """
