from dataclasses import replace

import pytest

from tests.support.lakes import fill, rows
from tests.support.reports import reading

TOLL = reading("The floods killed 1 person.")


def report(number, *figures):
    """A report whose figures are given, so that these tests are of the SQL alone."""
    read = reading(f"Report {number}.", published=f"2019-05-0{number}")
    ids = {"document_id": read.document.document_id, "sentence_id": read.sentences[0].sentence_id, "confidence": 0.9}
    made = [replace(TOLL.figures[0], figure_id=f"{number}-{i}", **ids | changes) for i, changes in enumerate(figures)]
    return replace(read, figures=made)


def part(value):
    return {"value": value, "scope": "part"}


@pytest.mark.parametrize(
    ("reports", "chosen"),
    [
        ([[{"value": 31}], [{"value": 28}]], (28, "latest_total", "whole")),
        ([[{"value": 31}], [part(20)]], (31, "latest_total", "whole")),
        ([[{"value": 31}], [part(45)]], (45, "largest_part", "partial")),
        ([[part(20), part(5)], [part(9)]], (20, "largest_part", "partial")),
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
