"""What a table's own arithmetic shows: which row is the total, and which numbers cannot all be right."""

from collections import defaultdict
from math import isclose

from tasks.extract.tables.shape import Entry

Column = list[tuple[Entry, float]]


def total_rows(entries: list[Entry]) -> set[int]:
    """The rows that are called the total, or else a last row that adds up the others."""
    called = {entry.row for entry in entries if any(label.is_bare_total for label in entry.row_labels)}
    if called or not entries:
        return called
    last = entries[-1]
    adding_up = [
        column
        for column in _columns(entries)
        if column[-1][0].row == last.row
        and sum(value > 0 for _, value in column) > 2
        and isclose(column[-1][1], sum(value for _, value in column[:-1]))
    ]
    # One column of a named row may add up by chance.
    return {last.row} if len(adding_up) > bool(last.row_labels) else set()


def contradicted(entries: list[Entry], totals: set[int]) -> set[tuple[int, int]]:
    """The row and column of each part that is larger than its total, and of that total."""
    cells: set[tuple[int, int]] = set()
    for column in _columns(entries):
        total = max((value for entry, value in column if entry.row in totals), default=None)
        if total is not None and any(value > total for _, value in column):
            cells.update((entry.row, entry.column) for entry, value in column if value >= total)
    return cells


def _columns(entries: list[Entry]) -> list[Column]:
    columns: defaultdict[int, Column] = defaultdict(list)
    for entry in entries:
        if len(entry.amounts) == 1 and (value := entry.amounts[0].quantity.value) is not None:
            columns[entry.column].append((entry, value))
    return list(columns.values())
