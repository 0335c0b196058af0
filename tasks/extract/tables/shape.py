"""Which of a table's cells are headers, which label its rows, and which hold values."""

from collections.abc import Iterator
from dataclasses import dataclass

from tasks.extract.tables.cells import Amount, amounts_in, is_blank, is_value
from tasks.extract.tables.labels import YEAR, Label, has_table_word, read_label
from tasks.records import Cell, Table

MOST_HEADER_ROWS = 4
LONGEST_LABEL = 150


@dataclass(frozen=True, slots=True)
class Entry:
    """A cell with numbers, and the labels that bear on it, the widest first."""

    cell: Cell
    amounts: list[Amount]
    headers: list[Label]
    row_labels: list[Label]
    context: list[Label]
    """The header over the row's labels, and the last row that heads a group of rows."""
    row: int
    column: int


def one_line(text: str) -> str:
    return " ".join(text.split())


class Shape:
    def __init__(self, table: Table, language: str) -> None:
        self._language = language
        rows = [row for row in table.rows if any(cell.text for cell in row)]
        self._amounts = {cell: amounts_in(cell.text, language) for cell in {cell for row in rows for cell in row}}
        header_size = self._header_size(rows)
        self._header = rows[:header_size]
        repeated = [[cell.text for cell in row] for row in self._header]
        self._body = [row for row in rows[header_size:] if [cell.text for cell in row] not in repeated]
        self._label_columns = [column for column in range(len(rows[0]) if rows else 0) if self._labels_rows(column)]

    def entries(self) -> Iterator[Entry]:
        group: list[Label] = []
        seen: set[Cell] = set()
        above: dict[int, Cell] = {}
        for number, row in enumerate(self._body):
            filled = {cell for cell in row if cell.text}
            if len(filled) == 1 and row[0].text and not self._amounts[row[0]]:
                group = self._labels([row[0]])
                continue
            # A wide label is often written on its first row only.
            for column in self._label_columns[:-1]:
                is_carried = not row[column].text and column in above and row[column + 1].text
                above[column] = above[column] if is_carried and column + 1 in self._label_columns else row[column]
            for column, cell in enumerate(row):
                stub = self._stub(column)
                if self._amounts[cell] and cell not in seen and column not in self._label_columns:
                    seen.add(cell)
                    last = column + row.count(cell) - 1
                    headers = self._labels([upper[column] for upper in self._header if upper[column] is upper[last]])
                    labels = [above.get(index, row[index]) for index in stub if row[index] is not cell]
                    if last + 1 in self._label_columns and self._is_unit(row[last + 1]):
                        labels.append(row[last + 1])
                    corner = self._labels([upper[index] for upper in self._header for index in stub])
                    yield Entry(
                        cell, self._amounts[cell], headers, self._labels(labels), corner + group, number, column
                    )

    def _labels(self, cells: list[Cell]) -> list[Label]:
        texts = (one_line(cell.text)[:LONGEST_LABEL].strip(" :*") for cell in dict.fromkeys(cells))
        return [read_label(text, self._language) for text in texts if not is_blank(text)]

    def _is_unit(self, cell: Cell) -> bool:
        return any(label.unit and len(label.text.split()) == 1 for label in self._labels([cell]))

    def _stub(self, column: int) -> list[int]:
        """The columns that label a value: the first ones, unless pairs of label and value stand side by side."""
        runs: list[list[int]] = []
        for index in (index for index in self._label_columns if index < column):
            if runs and runs[-1][-1] == index - 1:
                runs[-1].append(index)
            else:
                runs.append([index])
        is_paired = (
            len(runs) > 1
            and runs[-1][-1] == column - 1
            and self._header_text(runs[-1][0])
            in (
                "",
                self._header_text(runs[0][0]),
            )
        )
        return runs[-1 if is_paired else 0] if runs else []

    def _header_text(self, column: int) -> str:
        return " ".join(row[column].text for row in self._header).strip()

    def _is_value(self, cell: Cell) -> bool:
        amounts = self._amounts[cell]
        if not amounts or not cell.text[: amounts[0].start].strip(" -–•~<>≥±"):
            return bool(amounts)
        lead = read_label(one_line(cell.text[: amounts[0].start]), self._language)
        return is_value(cell.text, amounts) and not (lead.names_measure or lead.unknown or lead.counts_other)

    def _states_harm(self, cell: Cell) -> bool:
        return any(amount.label.effect for amount in self._amounts[cell])

    def _header_size(self, rows: list[list[Cell]]) -> int:
        for index, row in enumerate(rows[: MOST_HEADER_ROWS + 1]):
            values = [cell for cell in row if self._is_value(cell) and not _is_scale_or_age(cell.text)]
            # "Deaths | 2000" is a value; "Indicator | 2016 | 2017" is a header.
            are_years = all(YEAR.match(cell.text) for cell in values) and row[0] not in values[:1] * (index > 0)
            is_named = any(label.names_measure for label in self._labels(row[:1]))
            has_values = bool(values) and (not are_years or (len(values) == 1 and (is_named or index > 0)))
            if has_values or any(cell.text and is_blank(cell.text) for cell in row[1:]):
                return index
            if index and not _is_subheader(rows[index - 1], row):
                return index
        return min(len(rows), 1)

    def _labels_rows(self, column: int) -> bool:
        cells = [row[column] for row in self._body if not is_blank(row[column].text)]
        is_dated = column == 0 or has_table_word(self._header_text(column), "year")
        names_measure = any(label.names_measure for label in self._labels([row[column] for row in self._header]))
        if is_dated and not names_measure and sum(bool(YEAR.match(cell.text)) for cell in cells) > len(cells) / 2:
            return True
        if column and any(map(self._states_harm, cells)):
            return False
        values = sum(self._is_value(cell) and not _is_scale_or_age(cell.text) for cell in cells)
        return bool(cells) and values <= len(cells) / (4 if column else 2)


def _is_scale_or_age(text: str) -> bool:
    return has_table_word(text, "age") or text.strip("('’)") == "000"


def _is_subheader(upper: list[Cell], row: list[Cell]) -> bool:
    """A second header row fills the places that the first spans or leaves empty."""
    is_group_title = len({cell for cell in row if cell.text}) == 1 and row[0].text and row[0] is not upper[0]
    has_room = len(set(upper)) < len(upper) or not all(cell.text for cell in (*upper[1:], row[0])) or row[0] is upper[0]
    return has_room and not is_group_title
