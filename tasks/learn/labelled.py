"""The project's model-labelled sentences. labels/README.md describes the files."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import pypdfium2

from tasks.countries import country_of_report
from tasks.dates import first_date
from tasks.extract.analysis import Analysis, analyse
from tasks.extract.network import NameRole
from tasks.extract.timing import timeline_of
from tasks.parse.section import LAST_STARTING_PAGE

LABELS = Path(__file__).with_name("labels")
Split = Literal["train", "tune", "test"]
Output = TypeVar("Output")


class LabelledFigure(NamedTuple):
    span: tuple[int, int]
    """Of the number, in the sentence."""
    subject: str
    effect: str
    value: float | None
    status: str
    scope: str | None = None


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    analysis: Analysis
    source: str
    """Sentences of one source resemble each other, so they are resampled and split together."""
    is_dref: bool
    is_impact: bool
    figures: list[LabelledFigure]


@dataclass(frozen=True, slots=True)
class LabelledText:
    """A description, with whichever labels it has."""

    analyses: list[Analysis]
    sentences: dict[int, LabelledSentence]
    """By position."""
    names: list[list[NameRole]] | None = None
    """For each name of each sentence."""
    totals: dict[str, float] | None = None
    """By "subject.effect"."""

    def paired(self, outputs: list[Output]) -> list[tuple[LabelledSentence, Output]]:
        """The labelled sentences, each with what a model made of it. `outputs` has one for every sentence."""
        return [(sentence, outputs[position]) for position, sentence in self.sentences.items()]


def on_its_own(sentence: LabelledSentence) -> LabelledText:
    return LabelledText([sentence.analysis], {0: sentence})


def name_roles(analysis: Analysis, marked: list[tuple[int, int, NameRole]]) -> list[NameRole]:
    """A label and the name finder need not agree on where a name ends."""
    return [
        next((role for start, end, role in marked if start < name.end and name.start < end), "no place")
        for name in analysis.names
    ]


def default_data_folder() -> Path | None:
    """../shared/data, seen from the working folder or from a clone's root."""
    folders = (root.parent / "shared" / "data" for root in (Path.cwd(), Path(__file__).parents[2]))
    return next((folder for folder in folders if folder.is_dir()), None)


def label_rows(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (LABELS / f"{name}.jsonl").read_bytes().splitlines()]


def written_sentences(split: Split) -> list[LabelledSentence]:
    """Invented for this project, to cover rare wordings."""
    return [
        labelled_sentence(
            {"source": row["text"], "dref": False, **row},
            analyse([row["text"]], row["language"], timeline_of(row["text"], None, None))[0],
        )
        for row in label_rows("written")
        if row["split"] == split
    ]


def labelled_sentence(row: dict[str, Any], analysis: Analysis) -> LabelledSentence:
    figures = [LabelledFigure(**figure) for figure in row["figures"]]
    return LabelledSentence(analysis, row["source"], row["dref"], row["impact"], figures)


@cache
def source_texts(data_folder: Path) -> dict[str, str]:
    return {_source(text): text for text in _texts(data_folder)}


def source_records(data_folder: Path) -> dict[str, dict[str, Any]]:
    return {_source(record["text"]): record for record in _records(data_folder)}


def _source(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _records(data_folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(data_folder.glob("text/*.jsonl")):
        yield from map(json.loads, path.read_bytes().splitlines())


def disaster_dates(data_folder: Path) -> dict[str, date | None]:
    given = ((record["text"], record.get("event_date") or record.get("date")) for record in _records(data_folder))
    return {_source(text): first_date(day) for text, day in given if isinstance(day, str)}


def source_countries(data_folder: Path) -> dict[str, str | None]:
    """The operation's country, as a catalogue would give it."""
    return {source: _country(record) for source, record in source_records(data_folder).items()}


def _country(record: dict[str, Any]) -> str | None:
    def only(key: str) -> Any:
        given = record.get(key)
        return (given[0] if len(given) == 1 else None) if isinstance(given, list) else given

    return only("iso3") or country_of_report(only("appeal_code"), only("glide"), only("country"))


def _texts(data_folder: Path) -> Iterator[str]:
    yield from (record["text"] for record in _records(data_folder))
    for path in data_folder.glob("reports/*.pdf"):
        # A page's bare text, which no change to our parser alters.
        with pypdfium2.PdfDocument(path) as pdf:
            yield from (pdf[n].get_textpage().get_text_range() for n in range(min(len(pdf), LAST_STARTING_PAGE)))
