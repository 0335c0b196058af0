"""How one table is to be read: whether its rows or its columns name what is counted, and what each number counts."""

from collections.abc import Iterable
from dataclasses import replace

from tasks.extract.tables.cells import BARE_BRACKET, Amount
from tasks.extract.tables.labels import BRACKET, HUMAN, Label, has_table_word, read_label
from tasks.extract.tables.measures import Measure, measure_of
from tasks.extract.tables.shape import Entry
from tasks.lexicon import fold, words_of_any_language


class Meaning:
    def __init__(self, entries: list[Entry], caption: Label, language: str) -> None:
        self._caption, self._language = caption, language
        self._headers = {entry.column: entry.headers for entry in entries}
        self.labels = {label for entry in entries for label in (*entry.row_labels, *entry.headers)}
        self.rows_are_measures = _rows_are_measures(entries)
        self._stated = {(label.subject or "people", label.effect) for label in self.labels}
        self._grades = _grades(self.labels)
        self._has_operation_column = any(label.is_operation for labels in self._headers.values() for label in labels)

    def measure(self, entry: Entry, amount: Amount) -> Measure | None:
        own = amount.label
        labels = self._labels(entry, amount)
        if labels is None or any(label.is_no_count for label in labels):
            return None
        if own.effect:  # "3 deaths" under "Damage"
            measure = measure_of([own], [])
            return measure and replace(measure, is_inferred=len(entry.amounts) > 1)
        if own.unknown and len(entry.cell.text.split()) > 1 and not own.subject:
            return None  # "12 pylons"
        # "Households" is not "affected households" in a table that has both.
        subject = next((label.subject for label in reversed([*labels, own]) if label.subject), None)
        context = [
            label
            for label in (self._caption, *entry.corner, *entry.group, *self._same_in_other_unit(entry))
            if not (subject and label.effect and (subject, label.effect) in self._stated)
        ]
        return measure_of([*(self._graded(label, entry) for label in labels), own], context)

    def _labels(self, entry: Entry, amount: Amount) -> list[Label] | None:
        """Those that say what is counted, and not where; none if the number counts no harm."""
        headers, row_labels = entry.headers, entry.row_labels
        if bracket := BARE_BRACKET.search(entry.cell.text):
            is_share, is_inside = "%" in bracket[0], amount.start > bracket.start()
            if is_inside and not any(BRACKET.search(label.text) for label in (*headers, *row_labels)):
                return None
            headers, row_labels = ([self._half(x, is_inside, is_share) for x in xs] for xs in (headers, row_labels))
        elif len(entry.amounts) > 1 and not amount.label.names_measure:
            return None
        if any(label.is_operation for label in entry.group):
            return None
        if not self.rows_are_measures:
            return [*headers, *(label for label in row_labels if label.is_no_count and not label.unknown)]
        # Beside "Target", "Actual" is no district.
        is_progress = self._has_operation_column and not any(label.effect for label in headers)
        if is_progress or not any(label.names_measure or label.unit for label in (*row_labels, amount.label)):
            return None
        return [*row_labels, *(h for h in headers if h.names_measure or h.is_no_count or not h.unknown)]

    def _half(self, label: Label, is_inside: bool, is_share: bool) -> Label:
        """The part of "Cases (deaths)" that goes with one part of "45 (3)"."""
        bracket = BRACKET.search(label.text)
        if not bracket:
            return label
        inside, outside = (read_label(text, self._language) for text in (bracket[1], BRACKET.sub("", label.text)))
        if is_inside:
            # "Displaced people (households)"; anything else in brackets is not known to be a count.
            is_restated = not inside.effect and inside.subject in HUMAN
            return replace(label if is_restated else inside, is_no_count=inside.is_no_count or not inside.names_measure)
        return outside if inside.is_no_count or (inside.names_measure and not is_share) else label

    def _same_in_other_unit(self, entry: Entry) -> list[Label]:
        """The "Affected households" before a column of mere "Persons"."""
        before = self._headers.get(entry.column - 1, [])
        if len(before) != 1 or len(entry.headers) != 1 or entry.headers[0].is_total:
            return []
        return before if {before[0].subject, entry.headers[0].subject} == set(HUMAN) else []

    def _graded(self, label: Label, entry: Entry) -> Label:
        """Beside "Partial", "Total" is a degree of damage; beside "Partial" and "Full", it is their sum."""
        if not label.is_total:
            return label
        if has_table_word(label.text, "damage"):
            others = self._grades
        elif entry.headers[1:] and label is entry.headers[-1]:
            others = _grades(headers[-1] for headers in self._headers.values() if headers[:-1] == entry.headers[:-1])
        else:
            return label
        if {"damaged", "destroyed"} <= others:
            return replace(label, degree="damaged_or_destroyed")
        return replace(label, degree="destroyed") if "partly" in others else label


def _grades(labels: Iterable[Label]) -> set[str | None]:
    return {
        grade
        for label in labels
        for grade in (label.degree or label.effect, "partly" if label.degree == "damaged" else None)
    }


def _rows_are_measures(entries: list[Entry]) -> bool:
    """Decided for the whole table, because a place may be called Wells or Market."""
    rows = {entry.row for entry in entries}
    named = {entry.row for entry in entries if any(label.names_measure for label in entry.row_labels)}
    if not any(measure_of(entry.headers, []) for entry in entries):
        return len(named) > len(rows) / 5
    corner = {word for label in entries[0].corner for word in fold(label.text).split()}
    return len(named) > len(rows) / 2 and corner.isdisjoint(words_of_any_language("places", "kinds"))
