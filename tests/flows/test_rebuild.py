import json
import shutil
import subprocess
import sys

import pytest

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.load.database import working_database
from tests.support.go_stand_in import GoStandIn
from tests.support.lakes import all_rows, command, correct, fill, rows
from tests.support.reports import pdf

pytestmark = pytest.mark.usefixtures("prefect")
PLAN = pdf("The floods killed 12 people and destroyed 40 houses.")
RECORD = {"appeal_code": "MDRXC003", "text": "Fire killed 5 people.", "iso3": "XCC", "disaster_date": "2020-02-03"}


def call(name, lake, *arguments):
    return command(name, "--lake", lake.root, "--workers", 1, *arguments)


@pytest.fixture(scope="module")
def filled(tmp_path_factory, prefect):
    """By every way in. GO's stand-in is gone by the time of a rebuild."""
    lake, folder = Lake(tmp_path_factory.mktemp("lake")), tmp_path_factory.mktemp("files")
    correct(lake, "MDRXA001,houses,destroyed,,override,40,45,recount")
    with GoStandIn() as go:
        go.add_document("MDRXA001", PLAN)
        late = go.add_document("MDRXA001", pdf("17 people died.", kind="final"), "DREF Operation Final Report")
        go.failures[late] = [404]
        go.add_document("MDRXA002", PLAN[:400])
        go.add_document("MDRXA003", b"<html>Maintenance</html>")
        go.add_appeal("MDRXB002", "Testland: Storm", "XBB")  # its only report is added from a file
        call("run", lake, "--api-url", go.api_url)
        go.appeals[0]["name"] = "Exampleland: Great floods"
        call("run", lake, "--api-url", go.api_url)
    (folder / "plan.pdf").write_bytes(PLAN)
    (folder / "notes.txt").write_text("Three people were killed by the storm.", encoding="utf-16")
    (folder / "nobody's.txt").write_text("Four people died.")
    (folder / "empty.txt").touch()
    (folder / "records.jsonl").write_text(json.dumps(RECORD) + "\n{broken\n")
    for name in "ab":
        (folder / f"MDRXD004 {name}.txt").write_text("Six people died.")
    call("add", lake, folder)
    call("add", lake, folder / "notes.txt", "--appeal", "MDRXB002")
    return lake


@pytest.fixture
def copy(filled, lake):
    shutil.copytree(filled.root, lake.root, symlinks=True)
    return lake


def test_raw_alone_gives_the_same_rows(filled, copy):
    assert rows(filled, "select name, people_dead, houses_destroyed from event_impacts where people_dead > 0") == [
        ("Exampleland: Great floods", 17, 45),
        ("Testland: Storm", 3, None),
        (None, 5, None),
        (None, 6, None),
    ]
    assert rows(filled, "select count(*) from documents where status <> 'parsed'") == [(4,)]
    shutil.rmtree(copy.work)
    shutil.rmtree(copy.releases)
    assert call("rebuild", copy).exit_code == 0
    assert all_rows(copy) == all_rows(filled)
    assert rows(copy, "select list(command) from runs") == [(["run", "run", "add", "add", "rebuild"],)]
    assert not fill(copy)


def test_old_readings_are_replaced_and_the_rest_is_kept(filled, copy, closed_api_url):
    with working_database(copy) as database:
        database.execute("update stored.figures set value = 1; create table stored.others as select 7")
        database.execute("update stored.sources set appeal_code = 'MISREAD' where appeal_code = 'MDRXD004'")
    next(path for path in copy.raw.rglob("*.jsonl") if b"Fire" in path.read_bytes()).write_text("bit rot")
    correct(copy, "MDRXA001,houses,destroyed,,override,40,46,recount")
    result = call("rebuild", copy, "--pcodes", f"{closed_api_url}pcodes.csv")
    assert result.stderr.splitlines() == [
        "Warning: raw/ has no intact file for 1 of the reports; they stay as last read",
        "Warning: the lake has no P-code list, so places get no P-code; pass --pcodes FILE",
    ]
    tolls = "select people_dead, houses_destroyed from event_impacts where people_dead > 0"
    assert rows(copy, tolls) == [(17, 46), (3, None), (1, None), (6, None)]
    assert rows(copy, "from documents") == rows(filled, "from documents")
    with working_database(copy) as database:
        assert database.sql("from stored.others").fetchall() == [(7,)]
        assert database.sql("from stored.sources where appeal_code = 'MISREAD'").fetchall() == []


KILLED_HALFWAY = """
import os, pathlib, sys
from tasks.lake import Lake
from tasks.load.database import draft_database
from tasks.load.reread import prepare_rereading
lake = Lake(pathlib.Path(sys.argv[1]))
with lake.locked(), draft_database(lake) as database:
    prepare_rereading(database, lake)
    os._exit(9)
"""


def test_a_killed_rebuild_leaves_the_lake_as_it_was(copy):
    def kill_one():
        assert subprocess.run([sys.executable, "-c", KILLED_HALFWAY, copy.root]).returncode == 9

    kill_one()
    assert not fill(copy)
    shutil.rmtree(copy.work)
    kill_one()
    with pytest.raises(ImpactlakeError, match="impactlake rebuild"):  # half a lake is never published
        fill(copy)
    assert "Nothing changed" in call("rebuild", copy).stdout


def test_what_it_cannot_do_is_told_before_it_reads(copy, tmp_path):
    assert "raw is missing" in call("rebuild", Lake(tmp_path / "typo")).stderr
    assert not (tmp_path / "typo").exists()
    copy.working_database.write_text("damaged" * 1000)
    assert "delete it and run `impactlake rebuild`" in call("rebuild", copy).stderr
    correct(copy, "MDRXA001,houses,destroyed,,override,40,,recount")
    assert "line 2: an override needs a right_value" in call("rebuild", copy).stderr
