import os
import shutil
from dataclasses import replace

import duckdb
import pytest

from tasks.lake import Lake, write_whole
from tests.support.lakes import TABLES, command, correct, fill, process, rows
from tests.support.reports import reading

AREAS = b"Location,Admin Level,P-Code,Name,Parent P-Code\nMLI,1,ML04,Segou,MLI\nMLI,1,ML05,Mopti,MLI\n"
REPORTS = {
    "MDRML001": ["The floods killed 500 people. In all, 90 people were affected."],
    "MDRML002": ["In total, 20 people were killed. In Segou, 3,500 people were killed."],
    "MDRML003": ["In total, 40 people died. The floods killed 30 people in Segou and 25 people in Mopti."],
    "MDRML004": ["The floods destroyed 12 houses.", "The floods destroyed 4,000 houses."],
    "MDRML005": ["In Mopti, 70 people were killed. In Mopti, 50 people were affected."],
    "MDRML006": ["The floods killed 5 people. In all, 900 people were affected."],
}


def check(lake, *options):
    result = command("check", "--lake", lake.root, *options)
    return result.exit_code, [" ".join(line.split()) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("lake"))
    write_whole(lake.pcodes, AREAS)
    correct(
        lake,
        "MDRML006,people,dead,,override,5,6,applies",
        "MDRML999,people,dead,,override,,6,too early",
        "MDRML003,people,dead,,override,55,50,recount",
    )
    readings = [
        reading(text, code, kind)
        for code, texts in REPORTS.items()
        for text, kind in zip(texts, ["plan", "final"], strict=False)
    ]
    conflicting = reading("The floods killed 8 people.", "MDRML007")
    on_cover = replace(conflicting.figures[0], figure_id="cover", sentence_id=None, origin="cover", value=9)
    fill(lake, [*readings, replace(conflicting, figures=[*conflicting.figures, on_cover])])
    return lake


@pytest.fixture
def copy(filled, lake):
    shutil.copytree(filled.root, lake.root, symlinks=True)
    return lake


def test_each_doubt_is_listed_and_stops_nothing(filled):
    doubts = [
        "MDRML001 people dead 500 more_dead_than_affected",
        "MDRML002 people dead 20 part_above_total",
        "MDRML003 people dead 55 exceeds_stated_total",
        "MDRML004 houses destroyed 4000 hundredfold_jump",
        "MDRML005 Mopti people dead 70 more_dead_than_affected",
        "3 the lake has no event MDRML999 too early",
        "4 no report of MDRML003 states 55 people dead; that is a sum, so correct one of its parts, "
        "or override with no wrong_value recount",
    ]
    status, lines = check(filled)
    assert status == 0
    assert [doubt for doubt in doubts if doubt not in lines] == []


def test_what_is_sound_is_not_listed(filled):
    _, lines = check(filled)
    assert lines[:2] == ["references: ok", "unique_keys: ok"]
    assert lines[-1].endswith("3 corrections, as published")
    assert not [line for line in lines if "MDRML006" in line]
    assert "and 1 more; --limit 2 shows all" in check(filled, "--limit", 1)[1]


def damage(lake, sql):
    lake.published_database.chmod(0o644)
    with duckdb.connect(lake.published_database.resolve()) as database:
        database.execute(sql)


def test_a_repeated_key_in_any_table_exits_with_1(copy):
    tables = {*TABLES, "hazards", "places", "corrections", "impact_history", "conflicts"}
    damage(copy, ";".join(f"insert into {table} from {table} limit 1" for table in tables))
    status, lines = check(copy)
    assert status == 1
    assert {line.split()[0] for line in lines if line.endswith(" 2")} == tables


@pytest.mark.parametrize(
    ("emptied", "orphaned"),
    [
        ("figures", "area_impacts conflicts corrections impact_history impacts places"),
        ("sentences", "event_areas figures places"),
        ("documents", "conflicts event_areas figures impact_history places sentences"),
        ("events", "area_impacts conflicts documents event_areas event_impacts impact_history impacts"),
        ("hazards", "events"),
    ],
)
def test_a_broken_reference_exits_with_1(copy, emptied, orphaned):
    damage(copy, f"delete from {emptied}")
    status, lines = check(copy, "--limit", 1000)
    assert status == 1
    assert {line.split()[0] for line in lines if line.split()[1:2] == [emptied]} == set(orphaned.split())


def test_an_edited_file_is_looked_at_before_any_run(copy):
    correct(copy, "MDRML006,people,dead,,override,5,7,recount")
    assert "changed since the last release" in check(copy)[1][-1]
    correct(copy, "MDRML006,people,dead,,override,5,,recount")
    status, lines = check(copy)
    assert status == 0
    assert lines[-2].endswith("line 2: an override needs a right_value")
    assert rows(copy, "select people_dead from event_impacts where appeal_code = 'MDRML006'") == [(6,)]


def test_an_empty_lake_is_one_line(lake):
    result = command("check", "--lake", lake.root)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nothing is published" in result.stderr


def test_any_letter_is_printed_in_an_ascii_locale(copy):
    correct(copy, "MDRML999,people,dead,,override,,6,trop tôt")
    fill(copy)
    result = process("check", "--lake", copy.root, env=os.environ | {"PYTHONIOENCODING": "ascii"}, encoding="utf-8")
    assert "trop tôt" in result.stdout
