import getpass
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from impactlake.options import lake_option, setting
from impactlake.output import counted, print_table, printable
from tasks.codes import appeal_code
from tasks.errors import ImpactlakeError

if TYPE_CHECKING:
    from tasks.lake import Lake
    from tasks.learn.teach.questions import Request

NEW_FILE = click.Path(dir_okay=False, path_type=Path)
NEXT = "`impactlake train` learns from them."


@click.command()
@setting(
    "labeller",
    metavar="NAME",
    help="Whose answers these are.  [default: your login name, except with --import]",
)
@click.option(
    "--sampling",
    type=click.Choice(["uncertainty", "relevance", "random"], case_sensitive=False),
    default="uncertainty",
    help="Ask about what the model is least sure of, what it most takes for impact, or anything.",
)
@click.option("--batch", default=100, type=click.IntRange(1, 2000), metavar="N", help="Sentences in the batch.")
@click.option(
    "--among",
    type=click.Choice(["all", "unlabelled", "labelled", "disputed"], case_sensitive=False),
    default="all",
    help="Only sentences that nobody has labelled, that others have, or that labellers disagree on.",
)
@click.option("--appeal", "appeals", multiple=True, type=appeal_code, metavar="CODE", help="Only this operation's.")
@click.option("--search", default="", metavar="TEXT", help="Only sentences with this text, also if you labelled them.")
@click.option("--export", "export_to", type=NEW_FILE, help="Write the batch to a new CSV file.")
@click.option(
    "--import",
    "import_from",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Save the answers in a CSV file.",
)
@click.option("--summary", is_flag=True, help="Show the labellers, Cohen's kappa and the disputes.")
@click.option("--majority", type=NEW_FILE, help="Write the majority labels to a new file of JSON lines.")
@lake_option
def label(
    labeller: str | None,
    sampling: str,
    batch: int,
    among: str,
    appeals: tuple[str, ...],
    search: str,
    export_to: Path | None,
    import_from: Path | None,
    summary: bool,
    majority: Path | None,
    lake: Path,
) -> None:
    """Say which of the lake's sentences report impact, for `train` to learn from.

    It asks about one sentence at a time, takes one key for an answer, and saves each answer at once.

    \b
    Example:
      impactlake label --labeller ana
      impactlake label --export batch.csv
      impactlake label --import batch.csv --labeller ben
    """
    if sum(map(bool, (export_to, import_from, summary, majority))) > 1:
        raise click.UsageError("give only one of --export, --import, --summary and --majority")
    if labeller is not None and not labeller.strip():
        raise click.UsageError("--labeller needs a name")
    if (new_file := export_to or majority) and new_file.exists():
        raise ImpactlakeError(f"{new_file} exists and may hold somebody's answers; name a new file")

    from tasks.lake import Lake
    from tasks.learn.teach.answers import labeller_name

    if import_from:
        _import(Lake(lake), import_from, labeller)
    elif summary or majority:
        _sum_up(Lake(lake), majority)
    else:
        from tasks.learn.teach.questions import Request

        request = Request(labeller_name(labeller or getpass.getuser()), batch, sampling, among, appeals, search)
        _hand_out(Lake(lake), request, export_to)


def _hand_out(lake: "Lake", request: "Request", sheet: Path | None) -> None:
    from impactlake.labelling import ask
    from tasks.learn.teach.answers import read_answers
    from tasks.learn.teach.questions import choose_batch
    from tasks.learn.teach.sheets import write_sheet

    questions, name = choose_batch(lake, read_answers(lake), request), printable(request.labeller)
    if not questions:
        click.echo(f"No such sentence is left for {name}. Near-duplicates of answered ones are left out.")
    elif sheet:
        write_sheet(sheet, questions)
        click.echo(
            f"Wrote {counted(len(questions), 'sentence')}. Put yes or no in the column 'impact', then run"
            f"\n  impactlake label --import {printable(str(sheet))} --labeller NAME"
        )
    elif sys.stdin and sys.stdin.isatty():
        click.echo(f"Labelling as {name}.\n")
        saved = sum(answer.impact is not None for answer in ask(lake, questions, request.labeller))
        click.echo(f"\nSaved {counted(saved, 'answer')} as {name}. {NEXT if saved else ''}".rstrip())
    else:
        raise ImpactlakeError("labelling needs a terminal; to label in a spreadsheet, pass --export FILE")


def _import(lake: "Lake", sheet: Path, labeller: str | None) -> None:
    from tasks.learn.teach.sheets import import_sheet

    done = import_sheet(lake, sheet, labeller)
    notes = {"changed": done.changed, "not in the lake": done.outside_lake, "rows left blank": done.blank}
    noted = "; ".join(f"{what}: {number:,}" for what, number in notes.items() if number)
    click.echo(f"Saved {counted(done.answers, 'answer')}{f' ({noted})' if noted else ''}. {NEXT}")


def _sum_up(lake: "Lake", majority_file: Path | None) -> None:
    from impactlake.labelling import WORDS
    from tasks.lake import write_whole
    from tasks.learn.teach.agreement import agreements, majority_labels, tally
    from tasks.learn.teach.answers import read_answers
    from tasks.learn.teach.label_files import json_lines

    answers = read_answers(lake)
    if not answers:
        raise ImpactlakeError(f"{lake.root} has no labels yet; make some with `impactlake label`, or pass --lake")
    votes, labels = tally(answers), majority_labels(answers)
    impacts, ties = sum(bool(own.impact) for own in labels), len(votes) - len(labels)
    click.echo(
        f"{counted(len(labels), 'majority label')}, {impacts:,} of them impact; {counted(ties, 'tie')} left out."
    )
    if majority_file:
        write_whole(majority_file, json_lines(own.record() for own in labels))
        return
    given = Counter((answer.labeller, answer.impact) for answer in answers)
    names = sorted({answer.labeller for answer in answers})
    click.echo()
    print_table(["labeller", *WORDS.values()], ([name, *(given[name, impact] for impact in WORDS)] for name in names))
    if pairs := agreements(votes):
        click.echo()
        rows = (
            [" and ".join(p.labellers), p.shared, p.agreed, "undefined" if p.kappa is None else f"{p.kappa:.2f}"]
            for p in pairs
        )
        print_table(["labellers", "both labelled", "agreed", "Cohen's kappa"], rows)
    if disputes := [own for own in votes if own.is_disputed]:
        click.echo(f"\n{counted(len(disputes), 'dispute')}; `impactlake label --among disputed` asks again.\n")
        rows = (
            [
                *(
                    ", ".join(name for name, said in sorted(own.by_labeller.items()) if said == side)
                    for side in (True, False)
                ),
                "tie" if own.majority is None else WORDS[own.majority],
                own.question.text,
            ]
            for own in disputes
        )
        print_table(["yes", "no", "majority", "sentence"], rows)
