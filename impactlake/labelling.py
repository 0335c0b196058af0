"""Labelling in a terminal: one sentence, one key."""

import shutil
import textwrap
from contextlib import suppress
from importlib.resources import files

import click

from impactlake.output import printable
from tasks.lake import Lake
from tasks.learn.teach.answers import Answer, Question, save_answers, withdraw_answer

ANSWERS = {"y": True, "n": False, "s": None}
WORDS = {True: "yes", False: "no", None: "skipped"}
PROMPT = "Impact? [y]es [n]o [s]kip [u]ndo [?]guideline [q]uit: "
LAST_PROMPT = "That was the batch. [u]ndo [q]uit: "
WIDEST = 100


def ask(lake: Lake, questions: list[Question], labeller: str) -> list[Answer]:
    given: list[Answer] = []
    _show_guideline()
    with suppress(KeyboardInterrupt, EOFError):  # nothing is unsaved, so these are only other ways to quit
        while (key := _next_key(questions, len(given))) != "q":
            if key in ANSWERS:
                answer = Answer(questions[len(given)], ANSWERS[key], labeller)
                save_answers(lake, [answer])
                given.append(answer)
                click.secho(WORDS[answer.impact], bold=True)
            elif key == "?":
                click.echo("\n")
                _show_guideline()
            elif given:
                withdraw_answer(lake, given.pop())
                click.echo("undone")
            else:
                click.echo("nothing to undo")
    click.echo()
    return given


def _next_key(questions: list[Question], position: int) -> str:
    keys, prompt = {"u", "q"}, LAST_PROMPT
    if position < len(questions):
        keys, prompt = {*keys, *ANSWERS, "?"}, PROMPT
        click.secho(f"\n{position + 1} of {len(questions)}, {printable(questions[position].operation)}", dim=True)
        click.secho(_wrapped(printable(questions[position].text)), bold=True)
    click.echo(prompt, nl=False)
    while (key := click.getchar().lower()) not in keys:
        pass
    return key


def _show_guideline() -> None:
    for line in files("tasks.learn.teach").joinpath("guideline.txt").read_text(encoding="utf-8").splitlines():
        click.echo(_wrapped(line, "    " if line.startswith(" ") else ""))


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, min(shutil.get_terminal_size().columns, WIDEST), subsequent_indent=indent)
