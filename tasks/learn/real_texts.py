"""The real texts, with their labels. The words are not ours to ship, so each label points into a data folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from tasks.errors import ImpactlakeError
from tasks.extract.analysis import Analysis, analyse
from tasks.extract.network import NAME_ROLES, NameRole
from tasks.extract.timing import timeline_of
from tasks.learn.labelled import (
    LabelledSentence,
    LabelledText,
    Split,
    disaster_dates,
    label_rows,
    labelled_sentence,
    name_roles,
    source_countries,
    source_texts,
)
from tasks.parse.plain_text import paragraph_spans
from tasks.sentences.language import UNKNOWN, language_of
from tasks.sentences.split import split_sentences

Row = dict[str, Any]
Span = tuple[int, int]


def real_sentences(data_folder: Path, split: Split) -> list[LabelledSentence]:
    return [sentence for text in real_texts(data_folder, split) for sentence in text.sentences.values()]


def real_texts(data_folder: Path, split: Split, with_reviewed: bool = False) -> list[LabelledText]:
    """A text whose sentences and places are in two splits is in both, each time with that split's labels."""
    texts = source_texts(data_folder)
    sentences = defaultdict(list)
    for row in label_rows("sentences") + (label_rows("reviewed") if with_reviewed else []):
        if row["split"] == split:
            sentences[row["source"]].append(row)
    places = {row["source"]: row for row in label_rows("places") if row["split"] == split}
    if missing := (sentences | places).keys() - texts.keys():
        raise ImpactlakeError(f"{data_folder} lacks {len(missing)} of the labelled texts in its text/ and reports/")
    totals = {row.get("source"): row["totals"] for row in label_rows("events")}
    # Most texts get the date that a cover would give, and the network also learns to do without.
    dates = {} if split == "test" else {s: day for s, day in disaster_dates(data_folder).items() if int(s, 16) % 4}
    countries = source_countries(data_folder)
    return [
        _labelled_text(texts[s], dates.get(s), countries.get(s), sentences[s], places.get(s), totals.get(s))
        for s in sentences | places
    ]


def _labelled_text(
    text: str, day: date | None, country: str | None, rows: list[Row], places: Row | None, totals: Row | None
) -> LabelledText:
    labelled = {(row["start"], row["end"]): row for row in rows}
    others = [span for span in _sentence_spans(text) if not any(a < span[1] and span[0] < b for a, b in labelled)]
    spans = sorted([*labelled, *others])
    language = language_of(text)
    analyses = analyse(
        (_collapsed(text[start:end]) for start, end in spans),
        "en" if language == UNKNOWN else language,
        timeline_of(text, day, None),
        country,
    )
    sentences = {
        at: labelled_sentence(labelled[span], analyses[at]) for at, span in enumerate(spans) if span in labelled
    }
    if not places:
        return LabelledText(analyses, sentences)
    names = [_roles(text, span, analysis, places) for span, analysis in zip(spans, analyses, strict=True)]
    return LabelledText(analyses, sentences, names, places.get("totals", totals))


def _sentence_spans(text: str) -> Iterator[Span]:
    for start, end in paragraph_spans(text):
        for first, last in split_sentences(re.sub(r"\s", " ", text[start:end])):
            yield start + first, start + last


def _collapsed(text: str) -> str:
    return " ".join(text.split())


def _roles(text: str, sentence: Span, analysis: Analysis, places: Row) -> list[NameRole]:
    first, last = sentence
    marked = [
        (len(_collapsed(text[first : start + 1])) - 1, len(_collapsed(text[first:end])), role)
        for role in NAME_ROLES
        for start, end in places.get(role, [])
        if first <= start < last
    ]
    return name_roles(analysis, marked)
