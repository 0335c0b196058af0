import pytest

from tasks.crawl.local_files import find_files, local_reports
from tasks.lake import Lake, write_whole
from tasks.learn.event_scores import PCODES
from tasks.reading import read_report
from tests.support.lakes import fill, rows
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def real_lake(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("real"))
    write_whole(lake.pcodes, (SHARED / "data" / PCODES).read_bytes())
    fill(lake, list(map(read_report, local_reports(find_files([SHARED / "data" / "reports"])))))
    return lake


@pytest.mark.parametrize(
    ("code", "effect", "chosen"),
    [
        ("MDRAO011", "affected", []),
        ("MDRAO011", "sick", [(422, "latest_total", "whole", [])]),
        ("MDRCD016", "dead", [(76, "sum_of_places", "partial", ["exceeds_stated_total"])]),
        ("MDRCD016", "affected", [(128_199, "sum_of_places", "partial", ["exceeds_stated_total"])]),
        ("MDRIN018", "dead", [(75, "latest_total", "partial", [])]),
        ("MDRRW016", "injured", [(51, "sum_of_kinds", "whole", [])]),
    ],
)
def test_the_chosen_count_of_people(real_lake, code, effect, chosen):
    where = f"appeal_code = '{code}' and subject = 'people' and effect = '{effect}'"
    assert rows(real_lake, f"select value, rule, coverage, flags from impacts where {where}") == chosen


def test_four_reports_are_one_event(real_lake):
    sql = """select events.iso3, events.hazard, count(*) from events join documents using (appeal_code)
        where appeal_code = 'MDRCD016' group by all"""
    assert rows(real_lake, sql) == [("COD", "flood", 4)]


def test_a_total_that_was_one_provinces_is_given_to_it(real_lake):
    assert rows(real_lake, "select name, value from area_impacts where pcode = 'CD10' and effect = 'dead'") == [
        ("Kinshasa", 31)
    ]
