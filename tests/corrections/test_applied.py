from dataclasses import replace

import pytest

from tasks.errors import ImpactlakeError
from tasks.load.corrections import COLUMNS
from tests.support.lakes import command, correct, fill, rows
from tests.support.reports import reading

PLAN = reading("The floods killed 12 people and destroyed 40 houses. They destroyed 500 acres of crops.", kind="plan")
FINAL = reading("The floods killed 170 people. In all, 90 people were affected.", kind="final")


def impacts(lake):
    return dict(rows(lake, "select subject || ' ' || effect, value from impacts"))


AS_READ = {"people dead": 170, "people affected": 90, "houses destroyed": 40, "crops destroyed": 202.34}


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        (["people,dead,,override,170,17"], {"people dead": 17}),
        (["people,dead,,override,12,13"], {}),  # the later report still wins
        (["people,dead,,reject,170,"], {"people dead": 12}),
        (["people,dead,,reject,,"], {"people dead": None}),
        (["people,dead,,override,12,13", "people,dead,,reject,,"], {"people dead": 13}),
        (["people,dead,,override,,0", "people,injured,,override,,5"], {"people dead": 0, "people injured": 5}),
        (["crops,destroyed,acres,override,500,1000"], {"crops destroyed": 404.69}),
        (["crops,destroyed,,override,202.34,300"], {"crops destroyed": 300}),
    ],
)
def test_what_a_row_does(lake, lines, changes):
    correct(lake, *(f"MDRXA001,{line},checked" for line in lines))
    fill(lake, [PLAN, FINAL])
    assert impacts(lake) == {name: value for name, value in (AS_READ | changes).items() if value is not None}
    assert rows(lake, "select bool_and(is_applied) from corrections") == [(True,)]
    assert (170,) in rows(lake, "select value from figures")


def test_a_correction_outlives_a_new_model_and_says_when_it_matches_no_more(lake):
    def read_anew(**changes):
        figures = [replace(f, figure_id=f"new-{f.figure_id}", **changes) for f in FINAL.figures if f.effect == "dead"]
        fill(lake, [replace(FINAL, figures=figures)])
        return rows(lake, "select value, 'corrected' in flags, is_applied from impacts, corrections")

    correct(lake, "MDRXA001,people,dead,,override,170,17,typo")
    assert read_anew() == read_anew(confidence=0.2) == [(17, True, True)]
    assert read_anew(value=171) == [(171, False, False)]
    assert read_anew(status="forecast") == []
    assert rows(lake, "select is_applied from corrections") == [(False,)]


def test_acres_are_not_taken_for_hectares(lake):
    correct(lake, "MDRXA001,crops,destroyed,,override,500,600,checked")
    fill(lake, [PLAN])
    assert rows(lake, "select is_applied from corrections") == [(False,)]


@pytest.mark.parametrize(("affected", "is_flagged"), [(900, False), (100, True)])
def test_an_override_can_settle_a_doubt(lake, affected, is_flagged):
    correct(lake, f"MDRXA001,people,affected,,override,,{affected},checked")
    fill(lake, [FINAL])
    assert rows(lake, "select 'more_dead_than_affected' in flags from impacts where effect = 'dead'") == [(is_flagged,)]


def test_a_new_lake_gets_the_file(lake):
    fill(lake, [PLAN])
    assert lake.corrections.read_text().strip().split(",") == list(COLUMNS)


def test_a_deleted_file_stops_the_publish_and_can_be_written_again(lake):
    correct(lake, 'MDRXA001,people,dead,,override,170,17,"typo, page 2"')
    fill(lake, [FINAL])
    lake.corrections.unlink()
    with pytest.raises(ImpactlakeError, match='query "from corrections" --format csv'):
        fill(lake, [PLAN])
    lake.corrections.write_text(command("query", "--lake", lake.root, "from corrections", "--format", "csv").stdout)
    fill(lake)
    assert impacts(lake) == AS_READ | {"people dead": 17}


@pytest.mark.usefixtures("prefect")
def test_a_wrong_row_holds_back_the_release_but_loses_no_reading(tmp_path, lake):
    def add(text):
        (tmp_path / "MDRXB002.txt").write_text(text)
        return command("add", "--lake", lake.root, "--workers", 1, tmp_path / "MDRXB002.txt")

    tolls = "select people_dead from event_impacts"
    correct(lake, "MDRXA001,people,dead,,override,170,17,typo")
    fill(lake, [FINAL])
    correct(lake, "MDRXA001,people,dead,,override,170,l8,typo")
    result = add("The storm killed 3 people.")
    assert result.exit_code == 1
    assert "corrections.csv: line 2: right_value is 'l8'" in result.stderr
    assert "line 2" in command("status", "--lake", lake.root).stdout
    assert rows(lake, tolls) == [(17,)]

    correct(lake, "MDRXA001,people,dead,,override,170,18,typo", "MDRXA001,people,dead,,reject,44,,old")
    result = add("Rain fell.")
    assert rows(lake, tolls) == [(18,), (3,)]
    assert "Applied 1 correction." in result.stdout
    assert "line 3 is not applied: no report of MDRXA001 states 44 people dead" in result.stderr
