from collections import Counter
from dataclasses import astuple, fields
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from impactlake.options import event_filters, lake_option, setting, workers_option
from impactlake.output import counted, print_csv, print_jsonl, print_table, printable
from tasks.ask.checkpoints import BASELINES, DEFAULT_CHECKPOINT, FORMULATIONS, LEAST_CONFIDENCE, trained_settings
from tasks.codes import appeal_code
from tasks.errors import ImpactlakeError

if TYPE_CHECKING:
    from tasks.ask.answerer import Answerer
    from tasks.ask.asking import Answer
    from tasks.lake import Lake


@click.command()
@click.argument("question")
@click.argument(
    "paths",
    nargs=-1,
    metavar="[PATH]...",
    type=click.Path(exists=True, allow_dash=True, readable=False, path_type=Path),
)
@setting(
    "checkpoint",
    default=DEFAULT_CHECKPOINT,
    metavar="NAME|DIR",
    help="A T5 model on the Hugging Face hub, or a folder such as train-ask writes.",
)
@click.option("--baseline", type=click.Choice(BASELINES, case_sensitive=False), help="Use these rules and no model.")
@click.option(
    "--min-confidence", default=LEAST_CONFIDENCE, type=click.FloatRange(0, 1), metavar="P", help="Abstain below this."
)
@event_filters
@click.option("--appeal", type=appeal_code, multiple=True, metavar="CODE", help="Only this operation; repeatable.")
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only the N newest reports.")
@click.option(
    "--format", "output_format", type=click.Choice(["table", "csv", "jsonl"], case_sensitive=False), default="table"
)
@lake_option
@workers_option
def ask(
    question: str,
    paths: tuple[Path, ...],
    checkpoint: str,
    baseline: str | None,
    min_confidence: float,
    country: tuple[str, ...],
    hazard: tuple[str, ...],
    since: date | None,
    appeal: tuple[str, ...],
    limit: int | None,
    output_format: str,
    lake: Path,
    workers: int,
) -> None:
    """Count any kind of victim: one answer a report, with its confidence and its sentence.

    With no PATH it asks the lake's reports, and publishes the answers in the table `answers`.
    The first use downloads the model (1 GB).

    \b
    Example:
      impactlake ask "How many women were injured?" --country UGA
      echo "Boats rescued 41 fishermen." | impactlake ask "How many fishermen were rescued?" -
    """
    from impactlake.progress import tracked
    from tasks.ask.asking import answer_reports, likely_only
    from tasks.ask.methods import require_extra
    from tasks.ask.questions import parse_question
    from tasks.ask.reports import file_reports, lake_reports
    from tasks.export.filters import Filters, UnknownFilterError
    from tasks.lake import Lake

    if paths and (country or hazard or since or appeal or limit):
        raise click.UsageError("the filters choose among the lake's reports; give either them or PATH")
    try:
        asked = parse_question(question)
    except ImpactlakeError as error:
        raise click.UsageError(printable(str(error))) from error
    if not baseline:
        require_extra()
    folders = Lake(lake)
    found = (
        file_reports(paths, workers) if paths else lake_reports(folders, Filters(country, hazard, since), appeal, limit)
    )
    try:
        reports = [likely_only(asked, report) for report in tracked("Finding likely sentences", found)]
    except UnknownFilterError as error:
        raise click.UsageError(str(error)) from error
    if not reports:
        raise ImpactlakeError(f"no report in {lake} matches")
    for report in reports:
        if report.error:
            click.echo(printable(f"Warning: {report.name}: {report.error}"), err=True)

    method = baseline or trained_settings(checkpoint).get("formulation", FORMULATIONS[0])
    answerer = _calibrated(method, checkpoint)
    answers = answer_reports(asked, reports, answerer, min_confidence, partial(tracked, "Reading them"))
    try:
        if not paths:
            _store(folders, answers, baseline or f"{method}, {Path(checkpoint).name}")
    finally:
        _print(answers, output_format, is_all_shown=bool(paths))


def _calibrated(method: str, checkpoint: str) -> "Answerer[Any]":
    from tasks.ask.methods import open_answerer

    answerer = open_answerer(method, checkpoint)
    if not answerer.is_calibrated:
        from tasks.learn.counts.examples import calibrate
        from tasks.learn.counts.from_labels import tuning_examples

        click.echo("Calibrating on the project's written sentences.", err=True)
        calibrate(answerer, tuning_examples(None))
    return answerer


def _store(lake: "Lake", answers: list["Answer"], model: str) -> None:
    from tasks.ask.keep import keep_answers, publish_answers

    name = keep_answers(lake, answers, model)
    try:
        publish_answers(lake, name)
    except ImpactlakeError as error:
        click.echo(printable(f"Warning: the answers are kept, and the next run publishes them: {error}"), err=True)
    else:
        click.echo('Published. To see them again: impactlake query "from answers"', err=True)


def _print(answers: list["Answer"], output_format: str, is_all_shown: bool) -> None:
    if output_format == "table":
        shown = [answer for answer in answers if answer.quote or is_all_shown]
        rows = [[answer.name, _in_words(answer), answer.confidence, answer.page, answer.quote] for answer in shown]
        if rows:
            print_table(["report", "answer", "confidence", "page", "evidence"], rows)
    else:
        columns = [field.name for field in fields(answers[0])]
        (print_csv if output_format == "csv" else print_jsonl)(columns, map(astuple, answers))
    outcomes = sorted(Counter(answer.outcome.replace("_", " ") for answer in answers).items())
    click.echo(f"{counted(len(answers), 'report')}: {', '.join(f'{n:,} {name}' for name, n in outcomes)}.", err=True)


def _in_words(answer: "Answer") -> str:
    if answer.low is None:
        return answer.outcome.replace("_", " ") if answer.value is None else f"{answer.value:,}"
    return f"{answer.low:,.0f} or more" if answer.high is None else f"{answer.low:,.0f}-{answer.high:,.0f}"
