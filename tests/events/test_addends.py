"""What SQL does with the counts that a reading marks as adding up, whether the reading is right or not."""

from dataclasses import replace

import pytest

from tests.support.areas import give_areas
from tests.support.lakes import correct, fill, rows
from tests.support.reports import reading

CHOSEN = "select value, rule, coverage, flags from impacts"
LANDSLIDES = "A landslide killed 9 people. Two days later a second landslide killed 4 people."


def marked(lake, text, *addends):
    read = reading(text, code="MDRUG901", published="2019-05-25")
    assert set(addends) <= {figure.value for figure in read.figures}
    figures = [replace(figure, is_addend=figure.value in addends) for figure in read.figures]
    fill(give_areas(lake), [replace(read, figures=figures)])


@pytest.mark.parametrize(
    ("text", "addends", "chosen"),
    [
        (LANDSLIDES, (9, 4), (13, "sum_of_parts", "whole", [])),
        (
            "A landslide killed 9 people. Another 4 people died in a second landslide.",
            (9, 4),
            (13, "sum_of_parts", "whole", []),
        ),
        ("A landslide killed 14 people. Another 14 died in a second one.", (14,), (28, "sum_of_parts", "whole", [])),
        (f"In total 10 people died. {LANDSLIDES}", (9, 4), (13, "sum_of_parts", "whole", ["exceeds_stated_total"])),
        (
            "Floods destroyed 10.1 hectares of maize and 20.2 hectares of rice.",
            (10.1, 20.2),
            (30.3, "sum_of_parts", "whole", []),
        ),
    ],
)
def test_addends_are_added(lake, text, addends, chosen):
    marked(lake, text, *addends)
    assert rows(lake, CHOSEN) == [chosen]


@pytest.mark.parametrize(
    ("text", "addends", "value"),
    [
        (
            "As of 3 May 2019, 12 people died in Ban district and 8 people died in Dumba district. "
            "As of 20 May 2019, the death toll was revised to 15.",
            (12, 8),
            15,
        ),
        ("In Nord-Kelo province 20 people died. In Ban district 9 people died.", (20, 9), 20),
        ("In Nord-Kelo province 20 people died, and 9 people died in Nord Kelo.", (20, 9), 20),
        ("In Ban district 148 people died. Total impact: 148 people died.", (148,), 148),
        ("In Uganda 30 people died. In Ban district 5 people died.", (30, 5), 30),
        ("In Kiboa village 9 people died. In Kiboa village 12 people died.", (9, 12), 12),
        ("In Ban district 12 people died. In Kiboa village 5 people died.", (12, 5), 12),
    ],
)
def test_addends_that_overlap_or_are_outdated_are_not(lake, text, addends, value):
    marked(lake, text, *addends)
    assert rows(lake, "select value from impacts") == [(value,)]


@pytest.mark.parametrize("addends", [(), (8, 5), (10, 8, 5)])
def test_addends_take_nothing_from_the_sum_of_places(lake, addends):
    marked(lake, "Floods hit Sorel. 10 people died. In Ban, 8 people died. In Équatana, 5 people died.", *addends)
    assert rows(lake, "select value from impacts") == [(23,)]
    assert rows(lake, "select value from area_impacts where name = 'Sorel'") == [(10,)]


@pytest.mark.parametrize(("rejected", "left"), [(9, 4), (4, 9)])
def test_what_is_left_of_a_sum_is_a_lower_bound(lake, rejected, left):
    correct(lake, f"MDRUG901,people,dead,,reject,{rejected},,misread")
    marked(lake, LANDSLIDES, 9, 4)
    assert rows(lake, CHOSEN) == [(left, "largest_part", "partial", [])]


def test_an_area_that_is_restated_in_acres_counts_once(lake):
    text = (
        "In Ban, floods destroyed 100 hectares (247 acres) of maize. In Dumba, 200 hectares (494 acres) were destroyed."
    )
    fill(give_areas(lake), [reading(text, code="MDRUG901")])
    assert rows(lake, "select value from impacts") == [(300,)]
