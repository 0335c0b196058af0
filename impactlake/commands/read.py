from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from impactlake.options import paths_argument, workers_option
from impactlake.output import counted, plain, print_json, print_table, printable
from tasks.records import Figure, Reading

CONTEXT_CHARACTERS = 45
SIGNS = {"about": "~", "at_least": ">=", "at_most": "<="}


@click.command()
@paths_argument
@click.option("--format", "output_format", type=click.Choice(["table", "jsonl"], case_sensitive=False), default="table")
@workers_option
def read(paths: tuple[Path, ...], output_format: str, workers: int) -> None:
    """Show the figures that files state. Uses no lake and no network.

    PATH is a PDF, a folder, a .txt file, a .jsonl file of records with a text, or - for standard input.

    \b
    Example:
      echo "Floods killed 23 people and destroyed 140 houses." | impactlake read -
    """
    from tasks.crawl.local_files import find_files, local_reports
    from tasks.workers import start_readers

    files = find_files(paths)
    show = _print_record if output_format == "jsonl" else _print_figures
    is_one_report = len(files) == 1 and files[0].suffix.lower() != ".jsonl"
    with start_readers(1 if is_one_report else workers) as readers:
        for reading in readers.read(local_reports(files)):
            show(reading)


def _print_record(reading: Reading) -> None:
    oldest_copies: dict[str, str] = {}
    sentences = []
    for sentence in reading.sentences:
        row = _row(sentence)
        oldest = oldest_copies.setdefault(row.pop("fingerprint"), sentence.sentence_id)
        sentences.append(row | {"duplicate_of": None if oldest == sentence.sentence_id else oldest})
    figures = [_row(figure) for figure in reading.figures]
    print_json(
        {"id": reading.document.title, "document": _row(reading.document), "sentences": sentences, "figures": figures}
    )


def _row(record: Any) -> dict[str, Any]:
    return {field.name: plain(getattr(record, field.name)) for field in fields(record)}


def _print_figures(reading: Reading) -> None:
    document = reading.document
    facts = ", ".join(str(fact) for fact in (document.appeal_code, document.kind, document.published) if fact)
    found = f"{counted(len(reading.sentences), 'sentence')}, {counted(len(reading.figures), 'figure')}"
    if document.language == "und":
        found += "; only English, French and Spanish are read"
    outcome = found if document.status == "parsed" else f"{document.status}: {document.error}"
    click.secho(printable(f"{document.title}{f' ({facts})' if facts else ''}: {outcome}"), bold=True)
    if reading.figures:
        print_table(["page", "figure", "value", "note", "quote"], map(_figure_row, reading.figures))
    click.echo()


def _figure_row(figure: Figure) -> list[Any]:
    value = f"{plain(figure.low):,}-{plain(figure.high):,}" if figure.low else f"{plain(figure.value):,}"
    value = SIGNS.get(figure.qualifier, "") + value + ("" if figure.unit == "count" else f" {figure.unit}")
    notes = [note for note in (figure.status, figure.scope, figure.origin) if note not in ("observed", "total", "text")]
    start, end = max(figure.char_start - CONTEXT_CHARACTERS, 0), figure.char_end + CONTEXT_CHARACTERS
    before, after = figure.quote[start : figure.char_start], figure.quote[figure.char_end : end]
    before = "…" + before.partition(" ")[2] if start else before
    after = after.rpartition(" ")[0] + "…" if end < len(figure.quote) else after
    quote = f"{before}[{figure.quote[figure.char_start : figure.char_end]}]{after}"
    return [figure.page, f"{figure.subject} {figure.effect}", value, ", ".join(notes), quote]
