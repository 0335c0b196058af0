from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from tasks.lake import Lake
from tests.support.lakes import all_rows, fill, rows
from tests.support.reports import reading

APRIL_20, APRIL_25, MAY_3 = date(2019, 4, 20), date(2019, 4, 25), date(2019, 5, 3)
TOLL = reading("The floods killed 1 person.")


def report(number, *figures):
    """A report whose figures are given, so that these tests are of the SQL alone."""
    read = reading(f"Report {number}.", published=f"2019-05-0{number}")
    ids = {"document_id": read.document.document_id, "sentence_id": read.sentences[0].sentence_id, "confidence": 0.9}
    made = [replace(TOLL.figures[0], figure_id=f"{number}-{i}", **ids | changes) for i, changes in enumerate(figures)]
    return replace(read, figures=made)


def displaced(value):
    return {"value": value, "effect": "displaced"}


def part(value):
    return {"value": value, "scope": "part"}


@pytest.mark.parametrize(
    ("reports", "chosen"),
    [
        ([[{"value": 31}], [{"value": 28}]], (28, "latest_total", "whole")),
        ([[{"value": 31}], [part(20)]], (31, "latest_total", "whole")),
        ([[{"value": 31}], [part(45)]], (45, "largest_part", "partial")),
        ([[part(20), part(5)], [part(9)]], (20, "largest_part", "partial")),
        ([[{"value": 31}], [{"value": 48}], [{"value": 31}]], (48, "latest_total", "whole")),
        ([[{"value": 31}], [{"value": 48}], [{"value": 31, "as_of": MAY_3}]], (31, "latest_total", "whole")),
        ([[{"value": 31}], [{"value": 48}], [{"value": 40, "as_of": APRIL_20}]], (48, "latest_total", "whole")),
        ([[{"value": 50, "as_of": APRIL_20}, {"value": 41, "as_of": APRIL_25}]], (41, "latest_total", "whole")),
        ([[{"value": 50, "is_preliminary": True}, {"value": 41}]], (41, "latest_total", "whole")),
        ([[{"value": 500, "qualifier": "about"}, {"value": 497}]], (497, "latest_total", "whole")),
        ([[{"value": 90, "origin": "cover"}, {"value": 41}]], (41, "latest_total", "whole")),
        ([[{"value": 41}], [{"value": 41}, {"value": 90, "origin": "cover"}]], (90, "latest_total", "whole")),
        ([[{"value": 90, "origin": "cover"}, {"value": 41}, part(60)]], (90, "latest_total", "whole")),
        ([[displaced(200)], [displaced(900)], [displaced(50)]], (900, "peak_total", "whole")),
        ([[{"value": 0}]], (0, "latest_total", "whole")),
        ([[{"value": 31}], [{"value": 900, "status": "forecast"}]], (31, "latest_total", "whole")),
        ([[{"value": 31}], [{"value": 900, "status": "earlier"}]], (31, "latest_total", "whole")),
        ([[{"value": 31}], [{"value": 900, "confidence": 0.3}]], (31, "latest_total", "whole")),
        ([[{"value": 31}], [{"value": None, "low": 20, "high": 99}]], (31, "latest_total", "whole")),
    ],
)
def test_the_chosen_figure(lake, reports, chosen):
    fill(lake, [report(number, *figures) for number, figures in enumerate(reports, start=1)])
    assert rows(lake, "select value, rule, coverage from impacts") == [chosen]


def test_acres_become_hectares_and_the_unreported_stays_null(lake):
    fill(lake, [report(1, {"subject": "crops", "effect": "destroyed", "value": 100, "unit": "acre"})])
    assert rows(lake, "select crops_destroyed_ha, people_dead from event_impacts") == [(40.47, None)]


def test_a_toll_that_rises_and_falls_whichever_order_the_reports_arrive_in(tmp_path):
    reports = [
        reading("The floods killed 12 people.", kind="plan", published="2019-04-19"),
        reading(
            "The floods killed 12 people. The death toll has now risen to 48.", kind="update", published="2019-05-02"
        ),
        reading("The floods killed 12 people. The death toll was revised to 41.", kind="final", published="2019-09-30"),
    ]
    lakes = [Lake(tmp_path / str(number)) for number in range(6)]
    for lake, order in zip(lakes, permutations(reports), strict=True):
        fill(lake, *([report] for report in order))
    history = rows(lakes[0], "select kind, value, change, is_chosen from impact_history")
    assert history == [("plan", 12, None, False), ("update", 48, 36, False), ("final", 41, -7, True)]
    assert rows(lakes[0], "select people_dead from event_impacts") == [(41,)]
    assert all(all_rows(lake) == all_rows(lakes[0]) for lake in lakes)


def test_conflicts_show_what_cover_and_prose_say(lake):
    fill(lake, [report(1, {"value": 90, "origin": "cover"}, {"value": 41}), report(2, {"value": 41})])
    assert rows(lake, "select cover_value, text_value, table_value from conflicts") == [(90, 41, None)]
