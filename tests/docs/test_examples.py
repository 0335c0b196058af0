"""Each example, through the command, on a fictional lake. The countries are real so that the examples find them."""

import json
from dataclasses import replace
from datetime import date

import pytest

from tasks.lake import Lake, write_whole
from tasks.load.database import working_database
from tasks.load.upsert import upsert_appeals
from tasks.records import Appeal
from tasks.sql_files import sql_folder
from tests.support.lakes import command, fill
from tests.support.reports import reading
from tests.support.shared import ROOT

EXAMPLES = sql_folder("examples")
PCODES = b"""Location,Admin Level,P-Code,Name,Parent P-Code
MLI,1,ML90,Specimen,MLI
MLI,2,ML9001,Dummyvale,ML90
MLI,2,ML9002,Mockford,ML90
MLI,2,ML9003,Sampleton,ML90
"""
OPERATIONS = {
    "MDRUG901": ("UGA", "Flood", "On 3 May 2009, floods killed 5 people."),
    "MDRUG902": ("UGA", "Flood", "On 14 April 2019, floods killed 12 people. The floods affected 12,000 people."),
    "MDRUG903": (
        "UGA",
        "Flash Flood",
        "On 2 June 2021, floods affected 3,000 people. No deaths were reported. The floods displaced 200 families.",
    ),
    "MDRUG904": ("UGA", "Earthquake", "On 8 July 2020, an earthquake killed dozens of people."),
    "MDRUG905": ("UGA", "Epidemic", ""),
    "MDR69001": (None, "Flood", "On 9 May 2020, floods killed 30 people in Uganda and 50 people in Kenya."),
    "MDRML901": (
        "MLI",
        "Flood",
        "On 20 August 2022, floods hit the districts of Dummyvale, Mockford and Sampleton. "
        "The floods killed 17 people. In Mockford district, 11 people died. In Sampleton district, 6 people died. "
        "The floods displaced 900 people. Three people are missing.",
    ),
    "MDRPH901": (
        "PHL",
        "Cyclone",
        "Typhoon Nemo struck on 11 November 2023. It destroyed 340 houses. More than 500 houses were damaged.",
    ),
}


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("it's a lake"))
    write_whole(lake.pcodes, PCODES)
    appeals = [Appeal(code, code, iso3, None, hazard, None) for code, (iso3, hazard, _) in OPERATIONS.items()]
    appeals[1] = replace(appeals[1], go_event_id=70, operation_start=date(2019, 4, 20))
    with lake.locked(), working_database(lake) as database:
        upsert_appeals(database, appeals)
    fill(lake, [reading(text, code, "plan") for code, (_, _, text) in OPERATIONS.items()])
    fill(lake, [reading("The floods killed 15 people. Four people were injured.", "MDRUG902", "final")])

    def run(number, columns):
        [sql] = [sql for name, sql in EXAMPLES.items() if name.startswith(f"{number:02}_")]
        result = command("query", sql, "--lake", lake.root, "--format", "jsonl")
        assert result.exit_code == 0, result.stderr
        return [tuple(json.loads(line)[name] for name in columns.split()) for line in result.stdout.splitlines()]

    return run


def test_floods_in_a_country_with_its_share_of_a_regional_operation(answer):
    assert answer(1, "appeal_code start_date people_dead people_affected") == [
        ("MDRUG902", "2019-04-14", 15, 12_000),
        ("MDR69001", "2020-05-09", 30, None),
        ("MDRUG903", "2021-06-02", 0, 3000),
    ]


def test_flooded_districts_include_one_with_no_count(answer):
    assert answer(2, "pcode start_date") == [(f"ML900{number}", "2022-08-20") for number in (1, 2, 3)]


def test_houses_by_storm(answer):
    assert answer(3, "storm_name year houses_destroyed houses_damaged") == [("Nemo", 2023, 340, 500)]


def test_return_period(answer):
    assert answer(4, "year people_affected return_period_years") == [(2019, 12_000, 16), (2021, 3000, 8)]


def test_toll_over_time(answer):
    tolls = [row[1:] for row in answer(5, "appeal_code kind reported change chosen") if row[0] == "MDRUG902"]
    assert tolls == [("plan", 12, None, 15), ("final", 15, 3, 15)]


def test_families_become_people_only_in_the_estimate(answer):
    assert answer(6, "people_displaced households_displaced people_estimated") == [(900, None, None), (None, 200, 1000)]


def test_impact_by_district(answer):
    assert answer(7, "name value whole_event") == [("Mockford", 11, 17), ("Sampleton", 6, 17)]


def test_source_of_a_number(answer):
    assert answer(8, "appeal_code words quote") == [("MDRUG902", "12,000 people", "The floods affected 12,000 people.")]


def test_figures_to_train_on_leave_out_bounds_and_vague_counts(answer):
    figures = answer(9, "appeal_code effect value")
    assert [row for row in figures if row[0] in ("MDRPH901", "MDRUG904")] == [("MDRPH901", "destroyed", 340)]


def test_none_or_not_reported(answer):
    answers = dict(answer(10, "appeal_code answer"))
    assert [answers[code] for code in ("MDRUG902", "MDRUG903", "MDRUG904", "MDRUG905", "MDRPH901")] == [
        "counted",
        "reported as none",
        "some, with no number",
        "no report could be read",
        "no count found",
    ]


def test_keys_to_other_databases(answer):
    keys = {row[0]: row[1:] for row in answer(11, "appeal_code go_event_id emdat_code dead_or_missing")}
    assert keys["MDRUG902"] == (70, "nat-hyd-flo-flo", 15)
    assert keys["MDRML901"] == (None, "nat-hyd-flo-flo", 20)
    assert keys["MDRPH901"] == (None, "nat-met-sto-tro", None)


def test_changes_since_a_release(answer):
    assert answer(12, "effect change earlier_value value") == [
        ("dead", "changed", 12, 15),
        ("injured", "added", None, 4),
    ]


def test_each_example_opens_with_a_comment_and_is_in_the_manual():
    manual = (ROOT / "docs" / "examples.md").read_text(encoding="utf-8")
    assert [name for name, sql in EXAMPLES.items() if f"/{name}.sql" not in manual or not sql.startswith("-- ")] == []
