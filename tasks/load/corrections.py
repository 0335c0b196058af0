"""The analysts' corrections.csv. docs/corrections.md says what a row means; sql/models/ applies it."""

import re
from typing import Literal

from pyarrow import parquet

from tasks.errors import ImpactlakeError
from tasks.lake import Lake, write_whole
from tasks.records import Correction
from tasks.user_files import DECIMAL_MARKS, as_name, number_readings, read_table
from tasks.vocabulary import EFFECTS

COLUMNS = ("appeal_code", "subject", "effect", "unit", "action", "wrong_value", "right_value", "reason")
VALUES = ("wrong_value", "right_value")
ACTIONS: dict[str, Literal["override", "reject"]] = {"override": "override", "reject": "reject"}
# The first is the default. Other subjects are counted, but for money.
UNITS = {"crops": ("ha", "acre", "tonne", "count"), "roads": ("count", "km")}
UNIT_SPELLINGS = {"hectare": "ha", "hectares": "ha", "acres": "acre", "tonnes": "tonne"}
MOST_WRONG_ROWS = 10
NO_CORRECTIONS = f"{','.join(COLUMNS)}\n".encode()

Row = dict[str, str]


def lake_corrections(lake: Lake) -> list[Correction]:
    """All of them or an error: to publish without one would bring back a number that is known to be wrong."""
    if not lake.corrections.exists():
        published = lake.current / "parquet" / "corrections.parquet"
        if published.exists() and parquet.read_metadata(published).num_rows:
            raise ImpactlakeError(
                f"{lake.corrections} is missing, but the published tables have corrections; restore it, "
                'or write it again with `impactlake query "from corrections" --format csv`'
            )
        return []
    try:
        return read_corrections(lake.corrections.read_bytes())
    except ImpactlakeError as error:
        raise ImpactlakeError("\n".join(f"{lake.corrections}: {line}" for line in str(error).split("\n"))) from error


def start_corrections(lake: Lake) -> None:
    """So that people find the file."""
    if not lake.corrections.exists():
        write_whole(lake.corrections, NO_CORRECTIONS)


def read_corrections(data: bytes) -> list[Correction]:
    """The error has a line for each wrong row."""
    rows = list(read_table(data, [column for column in COLUMNS if column != "unit"]))
    readings = (number_readings(row[column]) for _, row in rows for column in VALUES)
    decimal_marks = {mark for reading in readings if len(reading) == 1 for mark in reading}
    corrections: dict[tuple[object, ...], Correction] = {}
    problems = []
    for line, row in rows:
        try:
            new = _correction(line, row, decimal_marks)
            old = corrections.setdefault((new.appeal_code, new.subject, new.effect, new.unit, new.wrong_value), new)
            if (old.action, old.right_value) != (new.action, new.right_value):
                raise ValueError(f"it contradicts line {old.line}; keep one of the two")
        except ValueError as error:
            problems.append(f"line {line}: {error}")
    if len(problems) > MOST_WRONG_ROWS:
        problems[MOST_WRONG_ROWS:] = [f"and {len(problems) - MOST_WRONG_ROWS:,} more"]
    if problems:
        raise ImpactlakeError("\n".join(problems))
    return list(corrections.values())


def _correction(line: int, row: Row, decimal_marks: set[str]) -> Correction:
    if row[""]:
        raise ValueError("it has more cells than the header; put quotes around a number or reason that has a comma")
    if not re.fullmatch(r"[\w-]+", row["appeal_code"]):
        raise ValueError(f"appeal_code is {_shown(row['appeal_code'])}, not a code such as MDRCD016")
    subject = _one_of(tuple(EFFECTS), "subject", row["subject"])
    effect = _one_of(EFFECTS[subject], "effect", row["effect"])
    unit = _unit(subject, row.get("unit", ""))
    action = ACTIONS[_one_of(tuple(ACTIONS), "action", row["action"])]
    wrong_value, right_value = (_number(row, column, unit, decimal_marks) for column in VALUES)
    if action == "override" and right_value is None:
        raise ValueError("an override needs a right_value")
    if action == "reject" and right_value is not None:
        raise ValueError("a reject takes no right_value; empty it, or write override")
    # Digits alone are the end of a number whose comma split it.
    if not any(map(str.isalpha, row["reason"])):
        raise ValueError(f"reason is {_shown(row['reason'])}; say in words why the figure is wrong")
    code, reason = row["appeal_code"].upper(), " ".join(row["reason"].split())
    return Correction(line, code, subject, effect, unit, action, wrong_value, right_value, reason)


def _one_of(names: tuple[str, ...], column: str, typed: str) -> str:
    if as_name(typed) not in names:
        raise ValueError(f"{column} is {_shown(typed)}; write {'one of ' * (len(names) > 1)}{', '.join(names)}")
    return as_name(typed)


def _unit(subject: str, typed: str) -> str:
    if subject == "money":
        if not re.fullmatch("[A-Za-z]{3}", typed):
            raise ValueError(f"unit is {_shown(typed)}; money needs a currency code such as USD")
        return typed.upper()
    units = UNITS.get(subject, ("count",))
    return _one_of(units, "unit", UNIT_SPELLINGS.get(typed.lower(), typed)) if typed else units[0]


def _number(row: Row, column: str, unit: str, decimal_marks: set[str]) -> float | None:
    """`decimal_marks` are those that the file's plain numbers, such as 2,5 or 1.250.000, show to be in use."""
    typed = row[column]
    if not typed:
        return None
    readings = {mark: value for mark, value in number_readings(typed).items() if unit != "count" or value.is_integer()}
    if not readings:
        raise ValueError(f"{column} is {_shown(typed)}, not a {'whole ' * (unit == 'count')}number such as 0 or 1250")
    mark = max(readings, key=readings.__getitem__)
    # Nobody counts to three decimals, unless a spreadsheet does it for the whole column.
    is_grouped = DECIMAL_MARKS[mark] not in decimal_marks and (unit == "count" or mark in decimal_marks)
    if len(set(readings.values())) > 1 and not is_grouped:
        small, large = sorted(readings.values())
        raise ValueError(
            f"{column} {typed!r} could be {large:g} or {small:g}; "
            "write it with no thousands separator and two decimals at most"
        )
    return readings[mark]


def _shown(typed: str) -> str:
    return repr(typed[:60]) if typed else "empty"
