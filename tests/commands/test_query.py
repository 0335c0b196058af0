import json

import pytest

from tests.support.lakes import command, fill
from tests.support.reports import reading

TOLL = "select appeal_code, people_dead, people_missing from event_impacts"


@pytest.fixture
def query(lake):
    fill(lake, [reading("=SUM(A1) \x1b[2J[bold] The floods killed 31 people.")])
    return lambda *arguments: command("query", "--lake", lake.root, *arguments)


def test_the_three_formats(query):
    assert query(TOLL).stdout.splitlines()[-1].split() == ["MDRXA001", "31"]
    assert query(TOLL, "--format", "csv").stdout == "appeal_code,people_dead,people_missing\nMDRXA001,31,\n"
    record = json.loads(query(TOLL, "--format", "jsonl").stdout)
    assert record == {"appeal_code": "MDRXA001", "people_dead": 31, "people_missing": None}


def test_a_reports_text_stays_text(query):
    assert query("select text from sentences", "--format", "csv").stdout.splitlines()[1].startswith("'=SUM")
    shown = query("select text from sentences").stdout
    assert "\x1b" not in shown
    assert "[bold]" in shown


@pytest.mark.parametrize("sql", ["delete from figures", "copy figures to '{}'", "copy figures to '{}'; select 1", ""])
def test_nothing_can_be_written(query, tmp_path, sql):
    result = query(sql.format(tmp_path / "copy.csv"))
    assert result.exit_code == 1
    assert "only reads" in result.stderr
    assert not (tmp_path / "copy.csv").exists()


def test_a_mistake_is_explained(query):
    result = query("select dead from event_impacts")
    assert result.exit_code == 1
    assert 'column "dead" not found' in result.stderr


def test_an_empty_lake_says_how_to_fill_it(lake):
    result = command("query", "--lake", lake.root, "select 1")
    assert result.exit_code == 1
    assert "impactlake run" in result.stderr
    assert not lake.root.exists()
