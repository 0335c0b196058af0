from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.platypus import Spacer

from scripts.report_templates import text
from tasks.extract.tables.report import table_mentions
from tasks.extract.timing import Timeline
from tasks.records import Cell, Table
from tasks.vocabulary import EFFECTS
from tests.support.lakes import fill, rows
from tests.support.pages import CLOSING, LOOKS, OPENING, in_short, prose, read_between_prose, table, table_figures

DISTRICTS = "District | Deaths | Families displaced\nBan | 3 | 210\nSorel | 4 | 1,050\nTotal | 7 | 1,260"


def caption(words):
    return text(words, font="Helvetica-Bold")


def test_a_figure_has_its_quote_page_place_and_date():
    figure = table_figures(read_between_prose(caption("Table 1: Impact as of 17 April"), table(DISTRICTS)))[3]
    assert figure.quote == "Sorel | Families displaced: 1,050"
    assert figure.quote[figure.char_start : figure.char_end] == "1,050"
    assert (figure.page, figure.place, figure.scope, figure.as_of) == (1, "Sorel", "part", date(2019, 4, 17))


def test_tables_of_two_places_are_both_parts():
    parts = [caption("Table 1: Losses in Norland"), table("Deaths | 4"), caption("Table 2: Losses in Estia")]
    assert in_short(read_between_prose(*parts, table("Deaths | 9"))) == ["people.dead=4@Norland", "people.dead=9@Estia"]


def test_an_effect_that_only_the_caption_gives_is_less_sure():
    reading = read_between_prose(caption("Table 1: People affected"), table("District | Families | Dead\nBan | 90 | 2"))
    assert [figure.confidence for figure in table_figures(reading)] == [0.7, 0.9]


@pytest.mark.parametrize(
    ("drawing", "impacts"),
    [
        (DISTRICTS, [("displaced", 1260, "whole"), ("dead", 7, "whole")]),
        (DISTRICTS.rpartition("\n")[0], [("displaced", 1260, "whole"), ("dead", 7, "whole")]),
        # A district cannot have more than the total, and the table does not say which is the slip.
        (DISTRICTS.replace("| 4 |", "| 40 |"), [("displaced", 1260, "whole"), ("dead", 3, "partial")]),
    ],
)
def test_the_total_is_chosen_and_nothing_is_counted_twice(lake, drawing, impacts):
    fill(
        lake,
        [read_between_prose("The floods displaced 210 families in Ban and 1,050 families in Sorel.", table(drawing))],
    )
    assert rows(lake, "select effect, value, coverage from impacts") == impacts


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 99_999)), min_size=2, max_size=50),
    st.sampled_from(list(LOOKS)),
    st.integers(250, 440),
    st.booleans(),
)
def test_a_table_gives_every_cell_wherever_the_page_breaks(districts, look, space, repeats_header):
    total = [sum(column) for column in zip(*districts, strict=True)]
    lines = [f"Ban | {dead} | {displaced:,}" for dead, displaced in districts]
    drawing = "\n".join(["District | Deaths | People displaced", *lines, f"Total | {total[0]:,} | {total[1]}"])
    reading = read_between_prose(Spacer(0, space), table(drawing, look, repeatRows=int(repeats_header)))
    expected = [(*district, "@Ban") for district in districts] + [(*total, "")]
    assert in_short(reading) == [
        figure
        for dead, moved, at in expected
        for figure in (f"people.dead={dead}{at}", f"people.displaced={moved}{at}")
    ]
    assert prose(reading) == f"{OPENING} {CLOSING}"


WORDS = [
    "",
    "-",
    "Total",
    "Ban",
    "Deaths",
    "Houses",
    "destroyed",
    "(ha)",
    "%",
    "2018",
    "12",
    "1,400",
    "3.5",
    "(4)",
    "/",
    "\n",
]
CELLS = st.lists(st.sampled_from(WORDS), max_size=3).map(lambda words: Cell(" ".join(words).strip(), 1))


@given(st.lists(CELLS, min_size=1, max_size=12), st.integers(1, 5), st.data())
def test_any_cells_merged_anyhow_give_well_formed_figures(cells, width, data):
    grid = data.draw(st.lists(st.lists(st.sampled_from(cells), min_size=width, max_size=width), max_size=6))
    for mention in (cell.mention for cell in table_mentions([Table("", grid)], [], "en", Timeline(2019))):
        assert mention.effect in EFFECTS[mention.subject]
        assert mention.quote[mention.char_start].isdigit()
        assert mention.unit != "count" or mention.value.is_integer()
