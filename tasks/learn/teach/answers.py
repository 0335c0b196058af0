"""The lake's labels.jsonl: a line an answer. A labeller's last answer on a sentence counts."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import NamedTuple

from filelock import FileLock

from tasks.lake import Lake, write_whole
from tasks.learn.teach.label_files import Record, date_field, impact_field, json_lines, read_records, text_field
from tasks.lexicon import LANGUAGES
from tasks.sentences.fingerprint import fingerprint
from tasks.user_files import decode


@dataclass(frozen=True, slots=True)
class Question:
    """A sentence with all that the classifier sees of its report, so that a label outlives the lake's rows."""

    text: str
    operation: str
    date: datetime.date | None = None
    language: str = "en"
    previous: str = ""
    disaster_year: int | None = None
    disaster_date: datetime.date | None = None

    @property
    def key(self) -> str:
        """Copies of a sentence share their labels."""
        return fingerprint(self.text)


class Answer(NamedTuple):
    question: Question
    impact: bool | None
    """None if the labeller skipped it."""
    labeller: str

    def record(self) -> Record:
        return {"labeller": self.labeller, "impact": self.impact, **asdict(self.question)}


def labeller_name(typed: str) -> str:
    """So that Ana and ana have one vote."""
    if not typed.strip():
        raise ValueError("a labeller's name cannot be empty")
    return text_field({"labeller": typed}, "labeller").lower()


def parse_answer(record: Record) -> Answer:
    question = Question(
        text_field(record, "text"),
        text_field(record, "operation"),
        date_field(record, "date"),
        record["language"] if record.get("language") in LANGUAGES else "en",
        text_field(record, "previous") if record.get("previous") else "",
        int(text_field(record, "disaster_year")) if record.get("disaster_year") else None,
        date_field(record, "disaster_date"),
    )
    impact = None if record.get("impact", "") is None else impact_field(record)
    return Answer(question, impact, labeller_name(text_field(record, "labeller")))


def read_answers(lake: Lake) -> list[Answer]:
    answers = read_records(lake.labels, parse_answer) if lake.labels.exists() else []
    return list({(answer.labeller, answer.question.key): answer for answer in answers}.values())


def save_answers(lake: Lake, answers: list[Answer]) -> None:
    with _editing(lake) as lines:
        lines += json_lines(answer.record() for answer in answers).splitlines()


def withdraw_answer(lake: Lake, answer: Answer) -> None:
    """If the labeller had answered before, that answer counts again."""
    line = json_lines([answer.record()]).rstrip()
    with _editing(lake) as lines:
        if line in lines:
            del lines[-1 - lines[::-1].index(line)]


@contextmanager
def _editing(lake: Lake) -> Iterator[list[bytes]]:
    # A lock of its own: people label side by side, and while a run holds the lake.
    with FileLock(lake.work / "labels.lock"):
        lines = decode(lake.labels.read_bytes()).encode().splitlines() if lake.labels.exists() else []
        yield lines
        write_whole(lake.labels, b"".join(line + b"\n" for line in lines))
