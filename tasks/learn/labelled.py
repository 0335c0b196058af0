"""The project's model-labelled sentences. labels/README.md describes the files."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pypdfium2

from tasks.dates import first_date
from tasks.errors import ImpactlakeError
from tasks.extract.analysis import Analysis, analyse
from tasks.extract.timing import Timeline, timeline_of
from tasks.locate.keys import place_key
from tasks.parse.plain_text import parse_text
from tasks.parse.section import LAST_STARTING_PAGE
from tasks.sentences.language import UNKNOWN, language_of
from tasks.sentences.split import split_sentences

LABELS = Path(__file__).with_name("labels")
CONTEXT_CHARACTERS = 600
Split = Literal["train", "tune", "test"]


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
    analyses: list[Analysis]
    hit: list[list[bool]]
    """For each name of each sentence, whether the text says anywhere that the disaster hit that place."""


def default_data_folder() -> Path | None:
    """../shared/data, seen from the working folder or from a clone's root."""
    folders = (root.parent / "shared" / "data" for root in (Path.cwd(), Path(__file__).parents[2]))
    return next((folder for folder in folders if folder.is_dir()), None)


def label_rows(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (LABELS / f"{name}.jsonl").read_bytes().splitlines()]


def real_sentences(data_folder: Path, split: Split) -> list[LabelledSentence]:
    """The words are not ours to ship, so each label points into a text of `data_folder`."""
    texts = source_texts(data_folder)
    rows = [row for row in label_rows("sentences") if row["split"] == split]
    if missing := {row["source"] for row in rows} - texts.keys():
        raise ImpactlakeError(f"{data_folder} lacks {len(missing)} of the labelled texts in its text/ and reports/")
    # Half of the training texts get the date that a cover would give, so that the network learns to use one.
    dates = _disaster_dates(data_folder) if split == "train" else {}
    dates = {source: day for source, day in dates.items() if int(source, 16) % 2}
    context = {source: _context(texts[source], dates.get(source)) for source in {row["source"] for row in rows}}
    return [_labelled(row, analyse(_with_previous(row, texts[row["source"]]), *context[row["source"]])) for row in rows]


def written_sentences(split: Split) -> list[LabelledSentence]:
    """Invented for this project, to cover rare wordings."""
    return [
        _labelled(
            {"source": row["text"], "dref": False, **row},
            analyse([row["text"]], row["language"], timeline_of(row["text"], None, None)),
        )
        for row in label_rows("written")
        if row["split"] == split
    ]


def place_texts(data_folder: Path, split: Split) -> Iterator[LabelledText]:
    for row in label_rows("places"):
        if row["split"] == split:
            text = source_texts(data_folder)[row["source"]]
            paragraphs = [paragraph.text for paragraph in parse_text(text).paragraphs]
            sentences = [whole[start:end] for whole in paragraphs for start, end in split_sentences(whole)]
            analyses = analyse(sentences, *_context(text, first_date(row["disaster_date"] or "")))
            names = [[analysis.text[name.start : name.end] for name in analysis.names] for analysis in analyses]
            yield LabelledText(analyses, [[_is_among(name, row["hit"]) for name in own] for own in names])


def _is_among(name: str, labelled: list[str]) -> bool:
    """A label and the name finder need not agree on where a name ends."""
    return any(
        place_key(name) == place_key(hit) or f" {hit} " in f" {name} " or f" {name} " in f" {hit} " for hit in labelled
    )


def _context(text: str, disaster_date: date | None) -> tuple[str, Timeline]:
    language = language_of(text)
    return "en" if language == UNKNOWN else language, timeline_of(text, disaster_date, None)


def _with_previous(row: dict[str, Any], text: str) -> list[str]:
    before = " ".join(text[max(row["start"] - CONTEXT_CHARACTERS, 0) : row["start"]].split())
    previous = [before[start:end] for start, end in split_sentences(before)][-1:]
    return [*previous, " ".join(text[row["start"] : row["end"]].split())]


def _labelled(row: dict[str, Any], analyses: list[Analysis]) -> LabelledSentence:
    figures = [LabelledFigure(**figure) for figure in row["figures"]]
    return LabelledSentence(analyses[-1], row["source"], row["dref"], row["impact"], figures)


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


def _disaster_dates(data_folder: Path) -> dict[str, date | None]:
    given = ((record["text"], record.get("event_date") or record.get("date")) for record in _records(data_folder))
    return {_source(text): first_date(day) for text, day in given if isinstance(day, str)}


def _texts(data_folder: Path) -> Iterator[str]:
    yield from (record["text"] for record in _records(data_folder))
    for path in data_folder.glob("reports/*.pdf"):
        # A page's bare text, which no change to our parser alters.
        with pypdfium2.PdfDocument(path) as pdf:
            yield from (pdf[n].get_textpage().get_text_range() for n in range(min(len(pdf), LAST_STARTING_PAGE)))
