import csv
import io
from dataclasses import astuple
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from tasks.errors import ImpactlakeError
from tasks.load.corrections import COLUMNS, read_corrections
from tasks.locate.pcodes import read_pcodes

HEADER = ",".join(COLUMNS)
REASON = 'Ministère: "bilan", page 2; révisé'


def read(*lines):
    return read_corrections("\n".join([HEADER, *lines]).encode())


@given(
    people=st.integers(0, 10**9),
    hectares=st.decimals(0, 10**7, places=2),
    locale=st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "es_ES", "pt_BR", "sv_SE"]),
    grouped=st.booleans(),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "windows-1252"]),
    above=st.sampled_from(["", "sep={0}\r\n", "Our corrections{0}{0}\r\n{0}{0}\r\n"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
)
def test_as_a_spreadsheet_saves_it_in_any_locale(people, hectares, locale, grouped, separator, encoding, above, case):
    def number(value):
        shown = format_decimal(Decimal(value), locale=locale, group_separator=grouped)
        return shown.replace("\u202f", "\xa0") if encoding == "windows-1252" else shown

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [
            [*(case(column.replace("_", " ")) for column in COLUMNS), "", ""],
            [*map(case, ["mdrxa001", "people", "dead", "", "reject"]), number(people), "", REASON, "", ""],
            [""] * 10,
            [*map(case, ["mdrxa001", "crops", "damaged or destroyed", "", "override"]), "", number(hectares), REASON],
        ]
    )
    top = above.count("\n")
    assert list(map(astuple, read_corrections((above.format(separator) + text.getvalue()).encode(encoding)))) == [
        (top + 2, "MDRXA001", "people", "dead", "count", "reject", people, None, REASON),
        (top + 4, "MDRXA001", "crops", "damaged_or_destroyed", "ha", "override", None, float(hectares), REASON),
    ]


def test_columns_come_in_any_order_with_ones_own_and_without_unit():
    data = b"who,reason,right_value,wrong_value,action,effect,subject,appeal_code\nAn,typo,0,,override,dead,people,X1"
    assert astuple(*read_corrections(data)) == (2, "X1", "people", "dead", "count", "override", None, 0, "typo")


@pytest.mark.parametrize(
    ("subject", "typed", "elsewhere", "meaning"),
    [
        ("people", "1.250", "7", 1250),
        ("people", "12,000", "7", 12000),
        ("people", "12.000", "2.5", "could be 12000 or 12"),
        ("crops", "1,250", "7", "could be 1250 or 1.25"),
        ("crops", "1,250", "2,5", "could be 1250 or 1.25"),
        ("crops", "1,250", "2.5", 1250),
        ("crops", "1.250", "1.250.000", 1250),
        ("crops", "0,125", "7", 0.125),
    ],
)
def test_three_digits_after_a_mark(subject, typed, elsewhere, meaning):
    lines = f'X1,{subject},affected,,override,,"{typed}",why', f'X2,crops,affected,,override,,"{elsewhere}",why'
    if isinstance(meaning, str):
        with pytest.raises(ImpactlakeError, match=f"line 2: right_value '{typed}' {meaning};"):
            read(*lines)
    else:
        assert read(*lines)[0].right_value == meaning


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",people,dead,,reject,3,,why", "appeal_code is empty"),
        ("X1,persons,dead,,reject,3,,why", "subject is 'persons'; write one of people,"),
        ("X1,houses,dead,,reject,3,,why", "effect is 'dead'; write one of destroyed,"),
        ("X1,people,dead,ha,reject,3,,why", "unit is 'ha'; write count"),
        ("X1,money,damaged,,reject,3,,why", "unit is empty; money needs a currency"),
        ("X1,people,dead,,delete,3,,why", "action is 'delete'"),
        ("X1,people,dead,,override,3,,why", "an override needs a right_value"),
        ("X1,people,dead,,reject,3,4,why", "a reject takes no right_value"),
        ("X1,people,dead,,reject,3,,", "reason is empty"),
        ("X1,people,dead,,override,,1,250", "reason is '250'"),
        ("X1,people,dead,,override,,1,250,why", "it has more cells than the header"),
        ("X1,people,dead,,override,,-4,why", "right_value is '-4'"),
        ("X1,people,dead,,override,,2.5,why", "right_value is '2.5', not a whole number"),
        ("X1,people,dead,,override,,1.23E+11,why", "right_value is '1.23E+11'"),
        ("X1,people,dead,,override,nan,4,why", "wrong_value is 'nan'"),
        ("X1,people,dead,,override,9,4,why", "it contradicts line 2"),
        ('X1,people,dead,,reject,3,,"why\nX1,people,dead,,reject,4,,why', 'a cell that starts with "'),
    ],
)
def test_a_wrong_row_is_named_with_its_line(row, cause):
    with pytest.raises(ImpactlakeError) as error:
        read('X1,people,dead,,reject,9,,"on two\nlines"', row)
    assert str(error.value).startswith(f"line 4: {cause}")


def test_all_wrong_rows_are_told_at_once():
    with pytest.raises(ImpactlakeError, match=r"(?s)line 2: .*line 11: .*\nand 2 more$"):
        read(*["X1,people,dead,,reject,3,,"] * 12)


@pytest.mark.parametrize(
    ("header", "cause"),
    [(HEADER.replace("reason", "why"), "with the column reason$"), (f"{HEADER},Right value", "right_value twice")],
)
def test_a_wrong_header_names_the_column(header, cause):
    with pytest.raises(ImpactlakeError, match=cause):
        read_corrections(header.encode())


def test_a_list_of_areas_from_a_spreadsheet():
    header = "Location;Admin Level;P-Code;Name;Parent P-Code\n#country;#level;#adm+code;#adm+name;#parent\n"
    (area,) = read_pcodes(f"{header}XAA;2,0;XA0101;Dümmy;XA01\nXAA;3;XA010101;Low;XA0101".encode("windows-1252"))
    assert (area.admin_level, area.name, area.parent_pcode) == (2, "Dümmy", "XA01")
    with pytest.raises(ImpactlakeError, match="line 3: the admin level is 'two'"):
        read_pcodes(f"{header}XAA;two;XA0101;Dummy;XA01".encode())
