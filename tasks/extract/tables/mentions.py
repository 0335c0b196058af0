"""One table's cells as mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tasks.extract.places import find_places
from tasks.extract.tables.cells import Amount
from tasks.extract.tables.labels import BRACKET, Label, has_table_word, is_place, read_label
from tasks.extract.tables.measures import Measure, measure_of
from tasks.extract.tables.shape import LONGEST_LABEL, Entry, Shape
from tasks.extract.timing import Timeline
from tasks.records import Mention, Table
from tasks.vocabulary import FigureStatus

CONFIDENCE = 0.9
NO_UNIT = ""
WORLD_POPULATION = 9e9
TABLE_NUMBER = re.compile(r"^\w+ ?\d+ ?[:.–-]? ?")


@dataclass(frozen=True, slots=True)
class CellMention:
    mention: Mention
    page: int
    is_called_total: bool


def caption_place(table: Table, language: str) -> str | None:
    places = list(find_places(table.caption[:LONGEST_LABEL], language))
    return table.caption[places[0].start : places[0].end] if len(places) == 1 else None


class TableReader:
    def __init__(self, table: Table, language: str, timeline: Timeline) -> None:
        self._language, self._timeline = language, timeline
        self._entries = list(Shape(table, language).entries())
        self._caption = read_label(TABLE_NUMBER.sub("", table.caption[:LONGEST_LABEL]), language)
        self._place = caption_place(table, language)
        row_labels = {label for entry in self._entries for label in entry.row_labels if not _is_bare_total(label)}
        self._headers = {label for entry in self._entries for label in entry.headers}
        # Decided for the whole table, because a place may be called Wells or Market.
        named = {entry.row for entry in self._entries if any(label.names_measure for label in entry.row_labels)}
        self._row_count = len({entry.row for entry in self._entries})
        has_whole_headers = all(measure_of(entry.headers, []) for entry in self._entries)
        self._rows_are_measures = len(named) > (self._row_count / 2 if has_whole_headers else self._row_count / 5)
        self._years = {label.year for label in (*row_labels, *self._headers) if label.year and not label.day}
        self._stated = {(label.subject or "people", label.effect) for label in (*row_labels, *self._headers)}
        degrees = {label.degree for label in (*row_labels, *self._headers)}
        self._total_means_wholly = (
            "damaged" in degrees
            and "destroyed" not in degrees
            and not any(label.effect == "destroyed" for label in (*row_labels, *self._headers))
        )

    def mentions(self) -> Iterator[CellMention]:
        for entry in self._entries:
            for amount in entry.amounts:
                if found := self._mention(entry, amount):
                    yield found

    def _mention(self, entry: Entry, amount: Amount) -> CellMention | None:
        measure = self._measure(entry, amount)
        if not measure:
            return None
        label, quantity = measure.label, amount.quantity
        scale = 1 if entry.cell.text[amount.end - 1].isalpha() else label.scale
        value, low, high = (x and round(x * scale, 6) for x in (quantity.value, quantity.low, quantity.high))
        is_fraction = not float(value or 0).is_integer()
        unit = None if is_fraction and measure.unit == "count" and measure.subject == "crops" else measure.unit
        if unit == "count" and (is_fraction or (value or 0) >= WORLD_POPULATION):
            return None
        labels = [*entry.row_labels, *entry.headers]
        # The labels that say where, when or whose, and not what.
        splitting = [
            *([] if self._rows_are_measures else entry.row_labels),
            *(part for part in labels if not part.names_measure and (self._rows_are_measures or part in entry.headers)),
        ]
        is_total_row = any(map(_is_bare_total, entry.row_labels))
        if len(self._years) > 1 and not any(part.year for part in labels) and any(map(_is_bare_total, labels)):
            return None  # it adds up several disasters
        places = [part.text for part in splitting if self._names_place(part, entry)]
        place = amount.place or (places[-1] if places else None)
        is_one_row = self._row_count == 1 and not entry.row_labels
        is_whole = self._rows_are_measures or is_total_row or is_one_row
        is_split = any((part.unknown and part in entry.headers) or part.is_step for part in splitting)
        is_total = is_whole and not (place or is_split or label.groups or label.is_step)
        lead = " | ".join(part.text for part in labels)
        lead += ": " if lead else ""
        dated = next((part.day for part in (*reversed(labels), self._caption) if part.day), None)
        mention = Mention(
            quote=lead + entry.cell.text.replace("\n", " "),
            char_start=len(lead) + amount.start,
            char_end=len(lead) + amount.end,
            subject=measure.subject,
            effect=measure.effect,
            subgroup=", ".join(dict.fromkeys((*label.case_kinds, *label.groups))) or None,
            value=value,
            low=low,
            high=high,
            unit=unit or NO_UNIT,
            qualifier=quantity.qualifier,
            status=self._status([*entry.context, *labels, amount.label]),
            scope="total" if is_total else "part",
            place=place or self._place,
            as_of=dated,
            confidence=CONFIDENCE,
        )
        return CellMention(mention, entry.cell.page, any(part.is_total for part in labels))

    def _names_place(self, label: Label, entry: Entry) -> bool:
        if label in entry.row_labels and not self._rows_are_measures and label.names_measure:
            return label.text[0].isupper()
        is_under_measure = label in entry.headers and not self._rows_are_measures
        return is_place(label) and not is_under_measure and not (label.is_step or _is_bare_total(label))

    def _measure(self, entry: Entry, amount: Amount) -> Measure | None:
        headers, row_labels = entry.headers, entry.row_labels
        if len(entry.amounts) == 2 and entry.amounts[1].in_bracket and not entry.amounts[1].label.names_measure:
            # "Cases (deaths)" over "45 (3)"
            headers, row_labels = (self._paired(labels, amount.in_bracket) for labels in (headers, row_labels))
            if amount.in_bracket and not any(BRACKET.search(part.text) for part in (*entry.headers, *entry.row_labels)):
                return None
        elif len(entry.amounts) > 1 and not amount.label.names_measure:
            return None
        if any(label.is_no_count for label in row_labels if self._rows_are_measures or not label.unknown):
            return None
        if self._rows_are_measures:
            # A column may be a district's; then its name is no part of the measure.
            headers = [label for label in headers if label.names_measure or label.is_no_count or not label.unknown]
            labels = [*row_labels, *headers]
            if not any(label.names_measure or label.unit for label in row_labels):
                return None
        else:
            labels = headers
        labels = [self._graded(label) for label in labels]
        own = amount.label
        if own.effect:  # "3 deaths" under "Damage"
            return None if any(label.is_no_count for label in labels) else measure_of([own], [])
        if own.unknown and len(entry.cell.text.split()) > 1 and not own.subject:
            return None  # "12 pylons"
        # "Households" is not "affected households" in a table that has both.
        subject = next((label.subject for label in reversed([*labels, own]) if label.subject), None)
        context = [label for label in (self._caption, *entry.context) if not self._is_stated(subject, label)]
        return measure_of([*labels, own], context)

    def _is_stated(self, subject: str | None, outer: Label) -> bool:
        return bool(subject and outer.effect) and (subject, outer.effect) in self._stated

    def _paired(self, labels: list[Label], in_bracket: bool) -> list[Label]:
        def half(text: str) -> str:
            bracket = BRACKET.search(text)
            return bracket[1] if bracket and in_bracket else BRACKET.sub("", text)

        return [read_label(half(label.text), self._language) for label in labels]

    def _graded(self, label: Label) -> Label:
        """Beside "Partial damage", "Total damage" is a degree."""
        is_degree = self._total_means_wholly and label.is_total and has_table_word(label.text, "damage")
        return replace(label, degree="destroyed") if is_degree else label

    def _status(self, labels: list[Label]) -> FigureStatus:
        if any(label.is_forecast for label in (self._caption, *labels)):
            return "forecast"
        dated = next((label for label in (*reversed(labels), self._caption) if label.year), None)
        current = self._timeline.disaster_year or 0
        if dated and not dated.day and dated is not self._caption:
            current = max([current, *self._years])
        is_past = dated and dated.year and dated.year < current
        return "earlier" if is_past or any(label.is_earlier for label in labels) else "observed"


def _is_bare_total(label: Label) -> bool:
    return label.is_total and not label.unknown and not label.subject
