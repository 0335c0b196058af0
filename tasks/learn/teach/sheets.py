"""Batches as CSV, for people who label in a spreadsheet."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from tasks.errors import ImpactlakeError
from tasks.export.query import current_release
from tasks.export.spreadsheets import as_text
from tasks.lake import Lake, write_whole
from tasks.learn.teach.answers import Answer, Question, labeller_name, read_answers, save_answers
from tasks.learn.teach.label_files import impact_field, text_field
from tasks.learn.teach.questions import find_in_lake
from tasks.sentences.fingerprint import fingerprint
from tasks.sentences.language import UNKNOWN, language_of
from tasks.user_files import file_bytes, read_table

# A spreadsheet would turn an id such as 12e345 into a number.
ID_MARK = "s-"


class Imported(NamedTuple):
    answers: int
    changed: int
    blank: int
    outside_lake: int


def write_sheet(path: Path, questions: list[Question]) -> None:
    text = io.StringIO()
    rows = (["", as_text(question.text), as_text(question.operation), ID_MARK + question.key] for question in questions)
    csv.writer(text).writerows([["impact", "text", "operation", "id"], *rows])
    write_whole(path, text.getvalue().encode("utf-8-sig"))  # without the mark, Excel garbles accents


def import_sheet(lake: Lake, path: Path, labeller: str | None) -> Imported:
    """Saves all the answers or, if a row is wrong, none."""
    known = {(answer.labeller, answer.question.key): answer for answer in read_answers(lake)}
    data = file_bytes(path)
    current_release(lake)  # a missing lake is no fault of the file
    try:
        rows = list(read_table(data, ("impact", "text")))
        filled = [(line, row) for line, row in rows if row["impact"] or row[""]]
        keys = {key for _, row in filled for key in (_id(row), fingerprint(" ".join(row["text"].split())))}
        in_lake = find_in_lake(lake, keys)
        typed = _typed_answers([(line, _with_own_text(row, in_lake)) for line, row in filled], labeller)
        answers = [_placed(line, answer, in_lake) for line, answer in typed.items()]
    except (ValueError, ImpactlakeError) as error:
        raise ImpactlakeError(f"{path}: {error}") from error
    if not answers:
        raise ImpactlakeError(f"{path} has no answers; write yes or no in its column 'impact'")
    before = [known.get((answer.labeller, answer.question.key)) for answer in answers]
    pairs = list(zip(answers, before, strict=True))
    save_answers(lake, [new for new, old in pairs if not old or old.impact != new.impact])
    return Imported(
        len(answers),
        sum(old.impact == (not new.impact) for new, old in pairs if old),
        sum(not row["impact"] for _, row in rows),
        sum(answer.question.key not in in_lake for answer in answers),
    )


def _id(row: dict[str, str]) -> str:
    return row.get("id", "").lower().removeprefix(ID_MARK)


def _with_own_text(row: dict[str, str], in_lake: dict[str, Question]) -> dict[str, str]:
    """Excel's plain CSV turns the letters that its encoding lacks into "?", so an id comes before a text."""
    return row | {"text": in_lake[_id(row)].text} if _id(row) in in_lake else row


def _typed_answers(rows: list[tuple[int, dict[str, str]]], labeller: str | None) -> dict[int, Answer]:
    """By line."""
    firsts: dict[tuple[str, str], tuple[int, Answer]] = {}
    for line, row in rows:
        try:
            answer = _typed_answer(row, labeller)
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from error
        first_line, first = firsts.setdefault((answer.labeller, answer.question.key), (line, answer))
        if first.impact != answer.impact:
            raise ValueError(f"line {line}: line {first_line} has the same sentence with the other answer")
    return dict(firsts.values())


def _typed_answer(row: dict[str, str], labeller: str | None) -> Answer:
    if row[""]:
        raise ValueError("it has more cells than the header; put the text in double quotes")
    if not (name := row.get("labeller") or labeller):
        raise ValueError("whose answer is it? Pass --labeller NAME, or add a column 'labeller'")
    text = text_field(row, "text")
    language = language_of(text)
    question = Question(text, row.get("operation", "").upper(), language="en" if language == UNKNOWN else language)
    return Answer(question, impact_field(row), labeller_name(name))


def _placed(line: int, answer: Answer, in_lake: dict[str, Question]) -> Answer:
    question = in_lake.get(answer.question.key, answer.question)
    if not question.operation:
        raise ValueError(f"line {line}: the lake has no such sentence; restore its text, or give it an 'operation'")
    return answer._replace(question=question)
