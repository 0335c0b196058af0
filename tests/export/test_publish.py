import hashlib
import json
import stat

import duckdb

from tasks.documents import reader_version
from tasks.export.publish import RELEASES_KEPT
from tasks.lake import write_whole
from tests.support.lakes import fill, rows
from tests.support.reports import reading


def add_one(lake, number):
    return fill(lake, [reading(f"The floods killed {number} people.", f"MDRXA{number:03}")])


def test_only_a_change_writes_a_release(lake):
    assert [add_one(lake, 2), add_one(lake, 2), add_one(lake, 3)] == [True, False, True]
    assert len(list(lake.releases.iterdir())) == 2


def test_a_release_is_read_only(lake):
    add_one(lake, 2)
    assert {stat.S_IMODE(path.stat().st_mode) for path in lake.current.rglob("*") if path.is_file()} == {0o444}


def test_an_open_reader_keeps_its_state_and_blocks_nothing(lake):
    add_one(lake, 2)
    with duckdb.connect(lake.published_database, read_only=True) as analyst:
        add_one(lake, 3)
        assert analyst.sql("select count(*) from events").fetchall() == [(1,)]
    assert rows(lake, "select count(*) from events") == [(2,)]


def test_old_releases_are_pruned_unless_somebody_wrote_to_them(lake):
    add_one(lake, 2)
    theirs = lake.published_database.resolve()
    theirs.chmod(0o644)
    with duckdb.connect(theirs) as analyst:
        analyst.execute("create table notes as select 'mine' as note")
    for number in range(3, 8):
        add_one(lake, number)
    assert theirs.exists()
    assert len(list(lake.releases.iterdir())) == RELEASES_KEPT + 1


def test_a_lake_can_be_moved(lake, tmp_path):
    add_one(lake, 2)
    moved = type(lake)(lake.root.rename(tmp_path / "it's elsewhere"))
    add_one(moved, 3)
    assert rows(moved, "select count(*) from events") == [(2,)]


def test_a_release_says_what_made_it_and_a_new_list_makes_a_new_one(lake):
    def made_by():
        manifest = json.loads((lake.current / "manifest.json").read_text())
        return manifest["schema_version"], manifest["model_versions"]["readers"], manifest["pcodes_sha256"]

    add_one(lake, 2)
    assert made_by() == (1, [reader_version()], None)
    pcodes = b"Location,Admin Level,P-Code,Name,Parent P-Code\nUGA,1,UG2,Eastern,UGA\n"
    write_whole(lake.pcodes, pcodes)
    assert add_one(lake, 2)
    assert made_by() == (1, [reader_version()], hashlib.sha256(pcodes).hexdigest())
