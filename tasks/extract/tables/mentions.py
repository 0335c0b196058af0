"""One table's cells as mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from tasks.dates import find_dates
from tasks.extract.places import find_places
from tasks.extract.tables.cells import Amount
from tasks.extract.tables.labels import Label, has_table_word, place_name, read_label
from tasks.extract.tables.meaning import Meaning
from tasks.extract.tables.measures import Measure
from tasks.extract.tables.shape import Entry, Shape
from tasks.extract.tables.sums import contradicted, total_rows
from tasks.extract.timing import Timeline
from tasks.records import Mention, Table
from tasks.vocabulary import FigureStatus

# Confidences. They rank the kinds of evidence; too few labelled tables exist to calibrate them.
STATED, INFERRED, CONTRADICTED = 0.9, 0.7, 0.4
NO_UNIT = ""
WORLD_POPULATION = 9e9
# A caption's number, and the "per district" that makes no rate of it.
CAPTION_FRAME = re.compile(r"^\w+ ?\d+ ?[:.–-]? ?|\bper (?!capita)[a-z]+")


@dataclass(frozen=True, slots=True)
class CellMention:
    mention: Mention
    page: int
    is_called_total: bool
    table: int = 0
    """Its table's number in the report."""


class TableReader:
    def __init__(self, table: Table, language: str, timeline: Timeline) -> None:
        self._timeline = timeline
        shape = Shape(table, language)
        self._entries = list(shape.entries())
        self._caption = read_label(CAPTION_FRAME.sub("", f"{table.caption} {shape.title}".strip()), language)
        places = list(find_places(self._caption.text, language))
        self.place = self._caption.text[places[0].start : places[0].end] if len(places) == 1 else None
        self._meaning = Meaning(self._entries, self._caption, language)
        self._years = {label.year for label in self._meaning.labels if label.year and not label.is_dated}
        self._has_one_row = len({entry.row for entry in self._entries}) == 1
        self._total_rows = set() if self._meaning.rows_are_measures else total_rows(self._entries)
        self._contradicted = contradicted(self._entries, self._total_rows)

    def mentions(self) -> Iterator[CellMention]:
        if self._caption.is_operation and not self._caption.lists_harm:
            return
        for entry in self._entries:
            for amount in entry.amounts:
                measure = self._meaning.measure(entry, amount)
                if measure and (mention := self._mention(entry, amount, measure)):
                    is_called_total = any(label.is_total for label in (*entry.row_labels, *entry.headers))
                    yield CellMention(mention, entry.cell.page, is_called_total)

    def _mention(self, entry: Entry, amount: Amount, measure: Measure) -> Mention | None:
        label, quantity = measure.label, amount.quantity
        scale = 1 if entry.cell.text[amount.end - 1].isalpha() else label.scale
        value, low, high = (x and round(x * scale, 6) for x in (quantity.value, quantity.low, quantity.high))
        if measure.unit == "count" and not (float(value or 0).is_integer() and (value or 0) < WORLD_POPULATION):
            return None
        labels = [*entry.row_labels, *entry.headers]
        is_sum = entry.row in self._total_rows or any(part.is_bare_total for part in labels)
        if len(self._years) > 1 and is_sum and not any(part.year for part in labels):
            return None  # it adds up several disasters
        place = amount.place or self._place(entry, amount)
        lead = " | ".join(part.text for part in labels) + (": " if labels else "")
        is_contradicted = (entry.row, entry.column) in self._contradicted
        return Mention(
            quote=lead + entry.cell.text.replace("\n", " "),
            char_start=len(lead) + amount.start,
            char_end=len(lead) + amount.end,
            subject=measure.subject,
            effect=measure.effect,
            subgroup=", ".join(dict.fromkeys((*label.case_kinds, *label.groups))) or None,
            value=value,
            low=low,
            high=high,
            unit=measure.unit or NO_UNIT,
            qualifier=quantity.qualifier,
            status=self._status([*entry.corner, *entry.group, *labels, amount.label]),
            scope="total" if self._is_whole(entry, amount) and not (place or label.groups or label.is_step) else "part",
            place=place or self.place,
            as_of=self._as_of([self._caption, *labels]),
            confidence=CONTRADICTED
            if is_contradicted
            else INFERRED
            if measure.is_inferred or not measure.unit
            else STATED,
        )

    def _is_whole(self, entry: Entry, amount: Amount) -> bool:
        """Whether neither its row nor its column stands for one part of the disaster."""
        stands_alone = not entry.row_labels and (self._has_one_row or bool(amount.label.effect))
        is_split = any((label.unknown and not label.names_measure) or label.is_step for label in entry.headers)
        return (self._meaning.rows_are_measures or entry.row in self._total_rows or stands_alone) and not is_split

    def _place(self, entry: Entry, amount: Amount) -> str | None:
        if self._meaning.rows_are_measures:
            # "Assam" over a number is its place; "Findings" over a sentence is not.
            candidates = [*entry.group, *entry.row_labels, *([] if amount.label.effect else entry.headers)]
            names = [place_name(label) for label in candidates if label.unknown and not label.names_measure]
        else:
            is_place = entry.row not in self._total_rows and not self._meaning.rows_are_causes
            names = [place_name(label) for label in entry.row_labels if is_place]
        return next(filter(None, reversed(names)), None)

    def _as_of(self, labels: list[Label]) -> date | None:
        spans = [span for label in labels if label.is_dated for span in find_dates(label.text)]
        return spans[-1].to_date(self._timeline.published) if spans else None

    def _status(self, labels: list[Label]) -> FigureStatus:
        caption = self._caption
        if any(label.is_forecast for label in (caption, *labels)):
            return "forecast"
        dated = next((label for label in (*reversed(labels), caption) if label.year), None)
        current = self._timeline.disaster_year or 0
        if dated and not dated.is_dated and dated is not caption:
            current = max([current, *self._years])
        # A comparison with the past holds the present too, so a year of its own overrules the caption.
        is_past = (dated.year or 0) < current if dated else has_table_word(caption.text, "past")
        return "earlier" if is_past or any(label.is_earlier for label in labels) else "observed"
