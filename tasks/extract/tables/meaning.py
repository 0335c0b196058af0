"""How one table is to be read: whether its rows or its columns name what is counted, and what each number counts."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tasks.extract.tables.cells import SECOND_HALF, Amount
from tasks.extract.tables.labels import BRACKET, HUMAN, Label, has_table_word, read_label
from tasks.extract.tables.measures import Measure, measure_of
from tasks.extract.tables.shape import Entry
from tasks.lexicon import fold, words_of_any_language

SLASHED = re.compile(r"/([^/]*)$")


class Meaning:
    def __init__(self, entries: list[Entry], caption: Label, language: str) -> None:
        self._caption, self._language = caption, language
        self._headers = {entry.column: entry.headers for entry in entries}
        self.labels = {label for entry in entries for label in (*entry.row_labels, *entry.headers)}
        self.rows_are_causes = _rows_are_causes(entries, caption)
        self.rows_are_measures = not self.rows_are_causes and _rows_are_measures(entries)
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
        if half := SECOND_HALF.search(entry.cell.text):
            is_second = amount.start > half.start()
            mark = SLASHED if "/" in half[0] else BRACKET
            # Where no label has two halves, "45 (3)" is still 45, but "45/300" may be anything.
            if (is_second or mark is SLASHED) and not any(mark.search(x.text) for x in (*headers, *row_labels)):
                return None
            headers, row_labels = ([self._half(x, mark, is_second) for x in xs] for xs in (headers, row_labels))
        elif len(entry.amounts) > 1 and not amount.label.names_measure and not _is_explained(entry, amount):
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

    def _half(self, label: Label, mark: re.Pattern[str], is_second: bool) -> Label:
        """The half of "Cases (deaths)" or "Affected families/people" that goes with one half of a cell."""
        marked = mark.search(label.text)
        if not marked:
            return label
        first, second = (read_label(text, self._language) for text in (mark.sub("", label.text), marked[1]))
        if not (second.names_measure or second.is_no_count):  # a unit or a remark
            return replace(label, is_no_count=label.is_no_count or is_second)
        own, other = (second, first) if is_second else (first, second)
        return replace(own, effect=own.effect or other.effect) if own.subject in HUMAN else own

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


def _is_explained(entry: Entry, amount: Amount) -> bool:
    """The first number of "43 (12 children)" is the one that the labels speak of."""
    return amount is entry.amounts[0] and entry.cell.text[amount.end :].lstrip().startswith("(")


def _rows_are_causes(entries: list[Entry], caption: Label) -> bool:
    """Under "Cause of death", "Drowning" and "House collapse" are neither measures nor places."""
    titles = [*(entries[0].corner if entries else []), *([caption] if caption.is_casualty else [])]
    return any(has_table_word(title.text, "cause") for title in titles)


def _rows_are_measures(entries: list[Entry]) -> bool:
    """Decided for the whole table, because a place may be called Wells or Market."""
    rows = {entry.row for entry in entries}
    named = {entry.row for entry in entries if any(label.names_measure for label in entry.row_labels)}
    if not any(measure_of(entry.headers, []) for entry in entries):
        return len(named) > len(rows) / 5
    corner = {word for label in entries[0].corner for word in fold(label.text).split()}
    return len(named) > len(rows) / 2 and corner.isdisjoint(words_of_any_language("places", "kinds"))
