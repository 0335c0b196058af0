"""Which of a table's cells are headers, which label its rows, and which hold values."""

from collections.abc import Iterator
from dataclasses import dataclass

from tasks.extract.tables.cells import Amount, amounts_in, is_blank
from tasks.extract.tables.labels import YEAR, Label, has_table_word, read_label
from tasks.records import Cell, Table

MOST_HEADER_ROWS = 4
MOST_WORDS_BEFORE_VALUE = 2

Row = list[Cell]


@dataclass(frozen=True, slots=True)
class Entry:
    """A cell with numbers, and the labels that bear on it, the widest first."""

    cell: Cell
    amounts: list[Amount]
    headers: list[Label]
    row_labels: list[Label]
    corner: list[Label]
    """The headers over the row's labels."""
    group: list[Label]
    """The last row before it that heads a group of rows."""
    row: int
    column: int


class Shape:
    def __init__(self, table: Table, language: str) -> None:
        self._language = language
        rows = [row for row in table.rows if any(cell.text for cell in row)]
        self._amounts = {cell: amounts_in(cell.text, language) for cell in {cell for row in rows for cell in row}}
        rows = self._with_labels_first(rows)
        has_title = len(rows) > 2 and _is_one_cell(rows[0]) and not any(map(self._is_value, [*rows[0], *rows[1]]))
        self.title = rows.pop(0)[0].text if has_title else ""
        header_size = self._header_size(rows)
        self._header = rows[:header_size]
        repeated = [_texts(row) for row in self._header]
        self._body = [row for row in rows[header_size:] if _texts(row) not in repeated]
        self._label_columns = [column for column in range(len(rows[0]) if rows else 0) if self._labels_rows(column)]

    def entries(self) -> Iterator[Entry]:
        group: list[Label] = []
        seen: set[Cell] = set()
        serial = self._serial_column()
        stubs = [self._stub(column) for column in range(len(self._body[0]) if self._body else 0)]
        for number, row in enumerate(self._with_labels_carried_down()):
            if _is_one_cell(row) and not self._is_value(row[0]):
                group = self._labels(row[:1])
                continue
            last_columns = {cell: column for column, cell in enumerate(row)}
            for column, cell in enumerate(row):
                if self._amounts[cell] and cell not in seen and column not in (serial, *self._label_columns):
                    seen.add(cell)
                    last = last_columns[cell]
                    headers = self._labels([upper[column] for upper in self._header if upper[column] is upper[last]])
                    labels = [row[index] for index in stubs[column] if row[index] is not cell]
                    if last + 1 in self._label_columns and self._is_unit(row[last + 1]):
                        labels.append(row[last + 1])
                    corner = self._labels([upper[index] for upper in self._header for index in stubs[column]])
                    yield Entry(cell, self._amounts[cell], headers, self._labels(labels), corner, group, number, column)

    def _serial_column(self) -> int | None:
        """Numbers that stand before the rows' labels only count the rows, unless their header says otherwise."""
        is_named = any(label.names_measure for label in self._header_labels(0)) if self._body else False
        return 0 if self._label_columns[:1] == [1] and not is_named else None

    def _with_labels_first(self, rows: list[Row]) -> list[Row]:
        """Key figures stand over their labels, or before them."""

        def are_key_figures(values: Row, labels: Row) -> bool:
            counts = [cell for cell in values if self._is_value(cell) and not YEAR.fullmatch(cell.text)]
            is_numbered = [cell.text.strip(".") for cell in values[:2]] == ["1", "2"]
            return counts == values and not is_numbered and not any(self._amounts[cell] for cell in labels)

        if len(rows) == 2 and are_key_figures(*rows):
            return rows[::-1]
        if rows and len(rows[0]) == 2 and are_key_figures(*map(list, zip(*rows, strict=True))):
            return [row[::-1] for row in rows]
        return rows

    def _with_labels_carried_down(self) -> Iterator[Row]:
        """A province is often written only beside the first of its districts."""
        outer = [column for column in self._label_columns if column + 1 in self._label_columns]
        above: Row = []
        for row in map(list, self._body):
            for column in outer:
                if above and not row[column].text and row[column + 1].text and not self._is_total(row[column + 1]):
                    row[column] = above[column]
            yield (above := row)

    def _labels(self, cells: list[Cell]) -> list[Label]:
        return [read_label(cell.text, self._language) for cell in dict.fromkeys(cells) if not is_blank(cell.text)]

    def _header_labels(self, column: int) -> list[Label]:
        return self._labels([row[column] for row in self._header])

    def _is_unit(self, cell: Cell) -> bool:
        return any(label.unit and len(label.text.split()) == 1 for label in self._labels([cell]))

    def _is_total(self, cell: Cell) -> bool:
        return any(label.is_total for label in self._labels([cell]))

    def _stub(self, column: int) -> list[int]:
        """The columns that label a value: the first ones, unless pairs of label and value stand side by side."""
        runs: list[list[int]] = []
        for index in (index for index in self._label_columns if index < column):
            if runs and runs[-1][-1] == index - 1:
                runs[-1].append(index)
            else:
                runs.append([index])
        if not runs:
            return []
        is_repeat = self._header_labels(runs[-1][0]) in ([], self._header_labels(runs[0][0]))
        return runs[-1 if is_repeat else 0]

    def _is_value(self, cell: Cell) -> bool:
        """Whether the cell is a number, as against a label or a remark that holds one."""
        amounts = self._amounts[cell]
        if not amounts or has_table_word(cell.text, "age") or cell.text.strip("('’)") == "000":
            return False
        before = cell.text[: amounts[0].start]
        if ":" in before:
            return bool(amounts[0].label.effect)  # "Deaths: 14"
        lead = read_label(before, self._language)
        is_label = lead.names_measure or lead.unknown or lead.counts_other or lead.is_total
        return len(before.split()) <= MOST_WORDS_BEFORE_VALUE and not is_label

    def _header_size(self, rows: list[Row]) -> int:
        for index, row in enumerate(rows[: MOST_HEADER_ROWS + 1]):
            values = [cell for cell in row if self._is_value(cell)]
            # "Deaths | 2000" has a value; "Indicator | 2016 | 2017" is a header.
            are_years = all(YEAR.match(cell.text) for cell in values) and row[0] not in values
            is_named = any(label.names_measure for label in self._labels(row[:1]))
            has_values = bool(values) and (not are_years or (len(values) == 1 and (is_named or index > 0)))
            if has_values or _is_one_cell(row) or any(cell.text and is_blank(cell.text) for cell in row[1:]):
                return index
            if index and not _is_subheader(rows[index - 1], row):
                return index
        return min(len(rows), 1)

    def _labels_rows(self, column: int) -> bool:
        cells = [row[column] for row in self._body if not is_blank(row[column].text)]
        headers = self._header_labels(column)
        if not any(label.names_measure for label in headers):
            # Years, weeks and ages are numbers, and yet label their rows.
            is_stub = column == 0 or any(has_table_word(label.text, "year") for label in headers)
            are_years = 2 * sum(bool(YEAR.match(cell.text)) for cell in cells) > len(cells)
            if is_stub and (are_years or any(map(self._is_total, cells))):
                return True
        if column and any(amount.label.effect for cell in cells for amount in self._amounts[cell]):
            return False
        return bool(cells) and sum(map(self._is_value, cells)) <= len(cells) / (4 if column else 2)


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _is_one_cell(row: Row) -> bool:
    return {cell for cell in row if cell.text} == {row[0]}


def _is_subheader(upper: Row, row: Row) -> bool:
    """A second header row fills the places that the first spans or leaves empty."""
    return len(set(upper)) < len(upper) or not all(cell.text for cell in (*upper[1:], row[0])) or row[0] is upper[0]
