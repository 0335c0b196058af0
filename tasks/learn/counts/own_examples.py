"""Examples that a user wrote: a CSV file with the columns question, text and count."""

from pathlib import Path

from tasks.ask.answerer import Query
from tasks.ask.questions import parse_question
from tasks.errors import ImpactlakeError
from tasks.learn.counts.examples import Example
from tasks.limits import MAX_SENTENCE_CHARACTERS
from tasks.user_files import file_bytes, number_readings, read_table

COLUMNS = ("question", "text", "count")


def read_examples(path: Path) -> list[Example]:
    data = file_bytes(path)
    try:
        examples = [_example(line, row) for line, row in read_table(data, COLUMNS)]
        if not examples:
            raise ImpactlakeError("it has no example below its header")
    except ImpactlakeError as error:
        raise ImpactlakeError(f"{path}: {error}") from error
    return examples


def _example(line: int, row: dict[str, str]) -> Example:
    text = " ".join(row["text"].split())
    # "1.000" is a thousand: nobody counts victims to three decimals.
    whole = [value for value in number_readings(row["count"]).values() if value.is_integer()]
    try:
        if row[""]:
            raise ImpactlakeError('it has more cells than the header; put " around a cell that holds the separator')
        if not 0 < len(text) <= MAX_SENTENCE_CHARACTERS:
            raise ImpactlakeError(f"the text must have from 1 to {MAX_SENTENCE_CHARACTERS:,} characters")
        if not whole:
            raise ImpactlakeError(f"the count {row['count']!r} is no whole number; write 0 if the text states none")
        return Example(Query(parse_question(row["question"]).text, text), int(max(whole)))
    except ImpactlakeError as error:
        raise ImpactlakeError(f"line {line}: {error}") from error
