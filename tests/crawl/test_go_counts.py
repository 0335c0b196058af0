import json
import shutil
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from tasks.crawl.catalogue import list_catalogue
from tasks.crawl.go_api import GoApi
from tasks.crawl.go_counts import list_go_counts
from tasks.crawl.http import open_session
from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.load.database import working_database
from tasks.load.go_counts import reported_operations, restore_go_counts, store_go_counts
from tasks.load.upsert import upsert_appeals, upsert_readings
from tasks.settings import Selection, Settings
from tests.support.go_stand_in import STAFF_ADDRESS, GoStandIn, country_id
from tests.support.lakes import fill, rows
from tests.support.reports import reading
from tests.support.shared import SHARED, needs_shared


def listing(go, **selection):
    with open_session(Settings(api_url=go.api_url)) as session:
        listed = list_catalogue(GoApi(session, go.api_url), Selection(**selection))
        return list_go_counts(GoApi(session, go.api_url), listed.operations)


@cache
def report(code):
    return reading("The floods killed 12 people and affected 3,000 people.", code)


def night(go, lake, **selection):
    """Every appeal gets a report, and GO's counts are stored. Returns the warnings."""
    with lake.locked(), working_database(lake) as database, open_session(Settings(api_url=go.api_url)) as session:
        listed = list_catalogue(GoApi(session, go.api_url), Selection(**selection))
        upsert_appeals(database, listed.appeals)
        upsert_readings(database, [report(appeal.appeal_code) for appeal in listed.appeals])
        found = list_go_counts(GoApi(session, go.api_url), reported_operations(database, listed.operations))
        store_go_counts(database, lake, found)
    return found.warnings


def stored(lake):
    with working_database(lake) as database:
        return database.sql("select appeal_code, value from stored.go_counts order by all").fetchall()


def test_counters_stay_apart_and_zeros_and_early_warnings_are_no_counts(go):
    go.add_appeal("MDRXA001", event=70)
    go.add_field_report(70, num_dead=3, gov_num_dead=5, other_num_dead=8, num_missing=0, num_assisted=400)
    go.add_field_report(70, epi_cases=75, epi_confirmed_cases=9, epi_figures_source=0, num_potentially_affected=90)
    go.add_field_report(70, status=8, num_affected=50_000)
    go.add_field_report(71, num_dead=99)
    go.add_dref_stage("MDRXA001", 60_000, appeal_type="i-DREF")
    go.add_dref_stage("MDRXA001", 0, "Final Report")
    assert [(count.effect, count.counted_by, count.value) for count in listing(go).counts] == [
        ("dead", "red_cross", 3),
        ("dead", "government", 5),
        ("dead", "other", 8),
        ("sick", "government", 75),
    ]


@settings(max_examples=15)
@given(st.lists(st.none() | st.integers(-1, 10**7), max_size=70), st.booleans(), st.integers(20, 80))
def test_both_shapes_of_dref3_give_each_count_once(affected, has_pages, most_rows):
    with GoStandIn() as go:
        go.dref_has_pages, go.most_rows = has_pages, most_rows
        go.add_appeal("MDRXA001")
        go.add_dref_stage("MDRXA0012", 5)
        for number, people in enumerate(affected):
            go.add_dref_stage("MDRXA001", people, f"Operational Update {number}")
        found = listing(go)
    assert found.warnings == []
    assert [count.value for count in found.counts] == [people for people in affected if people and people > 0]


def test_the_comparison_takes_gos_last_word(go, lake):
    go.add_appeal("MDRXA001", event=70)
    go.add_field_report(70, "2019-04-17", num_dead=6, num_displaced=200)
    go.add_field_report(70, "2019-04-15", num_dead=9, num_displaced=700, gov_num_dead=4)
    go.add_field_report(70, "2019-04-19", num_dead=0)
    go.add_field_report(70, "2025-07-26", num_dead=500, num_injured=2)
    go.add_dref_stage("MDRXA001", 9000, modified_at="2020-01-01T00:00:00Z")
    go.add_dref_stage("MDRXA001", 6000, "Operational Update 10", people_targeted=6000, modified_at="last week")
    go.add_dref_stage("MDRXA001", 8000, "Operational Update 9")
    assert night(go, lake) == []
    fill(lake)
    assert rows(lake, "select effect, counted_by, report_value, go_value, ratio, go_flags from go_comparison") == [
        ("affected", "red_cross", 3000, 6000, 0.5, ["equals_targeted"]),
        ("dead", "government", 12, 4, 3, []),
        ("dead", "red_cross", 12, 6, 2, []),
        ("displaced", "red_cross", None, 700, None, []),
        ("injured", "red_cross", None, 2, None, ["other_period"]),
    ]


def test_an_event_with_several_appeals_or_countries(go, lake):
    for code, iso3 in {"MDRXA001": "XAA", "MDRXB001": "XBB", "MDRXB002": "XBB", "MDR60001": "XAA"}.items():
        go.add_appeal(code, iso3=iso3, event=70)
    go.add_field_report(70, num_dead=4)
    go.add_field_report(70, countries=["XBB"], num_dead=6)
    go.add_field_report(70, countries=["XAA", "XCC"], num_dead=10)
    night(go, lake)
    fill(lake)
    assert rows(lake, "select appeal_code, go_value, ratio, go_flags from go_comparison order by all") == [
        ("MDR60001", 4, None, ["other_area"]),
        ("MDR60001", 6, None, ["other_area"]),
        ("MDR60001", 10, None, ["other_area"]),
        ("MDRXA001", 4, 3, []),
        ("MDRXA001", 10, None, ["other_area"]),
        ("MDRXB001", 6, None, ["shared_event"]),
        ("MDRXB002", 6, None, ["shared_event"]),
    ]


@pytest.fixture
def two_countries(go, lake):
    go.add_appeal("MDRXA001", event=70)
    go.add_appeal("MDRXB001", iso3="XBB", event=71)
    go.add_field_report(70, num_dead=4)
    go.add_field_report(71, countries=["XBB"], num_dead=6)
    go.add_dref_stage("MDRXB001", 900)
    night(go, lake)
    go.requests.clear()
    return [("MDRXA001", 4), ("MDRXB001", 6), ("MDRXB001", 900)]


def test_a_filtered_run_asks_for_and_replaces_only_its_own(go, lake, two_countries):
    go.field_reports[1]["num_dead"] = 7
    night(go, lake, countries=("XBB",))
    assert go.requests[-2:] == [
        f"/api/v2/field-report/?limit=500&offset=0&countries__in={country_id('XBB')}",
        "/api/v2/dref3/?appeal_code_prefix=MDRXB001",
    ]
    assert stored(lake) == [("MDRXA001", 4), ("MDRXB001", 7), ("MDRXB001", 900)]


def test_a_withdrawn_report_or_link_takes_its_counts_along(go, lake, two_countries):
    del go.field_reports[0]
    night(go, lake)
    assert stored(lake) == two_countries[1:]
    go.appeals[1]["event"] = None
    night(go, lake)
    assert stored(lake) == [("MDRXB001", 900)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"<html>Maintenance</html>", "not JSON"),
        (b'{"detail": "moved"}', "not a list"),
        (b'{"count": 1, "results": [{"id": 1}]}', "has changed"),
        (b'{"count": 9, "results": []}', "9 rows"),
        (b'{"count": 0, "results": []}', None),
    ],
)
def test_a_bad_answer_loses_nothing_and_is_one_warning(go, lake, two_countries, body, cause):
    go.list_field_reports = go.list_dref_stages = lambda _: (200, body)
    assert [warning.count(cause) for warning in night(go, lake)] == ([2] if cause else [])
    assert stored(lake) == two_countries


def test_one_source_is_stored_while_the_other_fails(go, lake, two_countries):
    go.failures["/api/v2/field-report/"] = [404]
    go.dref_stages[0]["people_affected"] = 950
    assert len(night(go, lake)) == 1
    assert stored(lake) == [*two_countries[:2], ("MDRXB001", 950)]


def test_the_copy_in_raw_restores_the_counts_and_holds_no_free_text(lake, two_countries, tmp_path):
    copy = "go_counts.parquet"
    assert STAFF_ADDRESS not in str(parquet.read_table(lake.raw / copy).to_pylist())
    other = Lake(tmp_path / "other")
    shutil.copytree(lake.raw, other.raw)
    with other.locked(), working_database(other) as database:
        restore_go_counts(database, other)
        restore_go_counts(database, other)
        (other.raw / copy).write_bytes(b"PAR1")
        with pytest.raises(ImpactlakeError, match="is damaged"):
            restore_go_counts(database, other)
    assert stored(other) == two_countries


def test_a_whole_night_takes_under_100_requests(go):
    go.most_rows = 1000
    for number in range(4000):
        code = f"MDR{chr(65 + number % 13)}{chr(65 + number % 11)}{number:04}"
        appeal = go.add_appeal(code, iso3=f"X{code[3:5]}", event=number + 1)
        go.documents += [{"id": 2 * number + n, "appeal": {"id": appeal["id"], "code": code}} for n in (0, 1)]
        go.add_dref_stage(code, 100)
    for number in range(18_000):
        go.add_field_report(number % 4000 + 1, countries=[go.appeals[number % 4000]["country"]["iso3"]], num_dead=1)
    assert len(listing(go).counts) == 22_000
    assert len(go.requests) == 44 + 36 + 5


@needs_shared
def test_recorded_field_reports(go):
    go.field_reports = json.loads((SHARED / "data/go/field_report/field_reports_2025-08_public.json").read_bytes())
    go.add_appeal("MDRPK099", event=7550, country={"iso3": "PAK"})
    go.add_appeal("MDRTD099", event=7587, country={"iso3": "TCD"})
    go.add_appeal("MDRCR099", event=7590, country={"iso3": "CRI"})  # all zeros
    found = listing(go)
    assert found.warnings == []
    assert {count.appeal_code for count in found.counts} == {"MDRPK099", "MDRTD099"}
    assert {count.go_field: count.value for count in found.counts} == {
        **{"num_dead": 252, "num_missing": 2, "num_injured": 611, "num_affected": 6000},
        **{"gov_num_dead": 252, "gov_num_missing": 2, "gov_num_injured": 611, "gov_num_affected": 5000},
        **{"epi_cases": 75, "epi_num_dead": 6},
    }
