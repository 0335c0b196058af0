"""An export replaces the earlier one as a whole, and nothing else."""

from pathlib import Path

import duckdb
import pytest

from tasks.export.folder import replacing_export
from tests.support.lakes import command


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def export_into(lake, out, format_name="csv"):
    return command("export", "--lake", lake.root, "--format", format_name, "--out", out)


def test_a_second_export_removes_the_first_and_keeps_other_files(export, own_lake):
    out = export("csv", "--country", "KEN")
    (out / "mine.csv").write_text("mine")
    with duckdb.connect(own_lake.published_database.resolve()) as database:
        database.execute("drop table added_later")
    assert export_into(own_lake, out).exit_code == 0
    found, fresh = contents(out), contents(export("csv", lake=own_lake))
    assert found | {"manifest.json": None} == fresh | {"manifest.json": None, "mine.csv": b"mine"}


@pytest.mark.parametrize("name", ["events.csv", "manifest.json"])
@pytest.mark.parametrize("over_an_export", [False, True])
def test_a_file_that_the_user_wrote_or_edited_stops_the_export(export, given_lake, tmp_path, name, over_an_export):
    out = export("csv") if over_an_export else tmp_path
    (out / name).write_text('["mine"]')
    before = contents(out)
    result = export_into(given_lake, out)
    assert (result.exit_code, result.stderr.count("\n"), contents(out)) == (1, 1, before)


def test_one_format_does_not_replace_another(export, given_lake):
    out = export("ibf")
    before = contents(out)
    assert "holds an export as ibf" in export_into(given_lake, out).stderr
    assert contents(out) == before


def test_a_file_that_cannot_be_moved_leaves_the_earlier_export_whole(export, given_lake, monkeypatch):
    out = export("csv", "--country", "KEN")
    before, rename = contents(out), Path.rename

    def failing_late(source, target):
        if source.match("draft/sentences.csv"):
            raise PermissionError(13, "in use", str(target))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing_late)
    assert "sentences.csv: in use" in export_into(given_lake, out).stderr
    assert contents(out) == before


def test_two_exports_do_not_share_a_folder(given_lake, tmp_path):
    with replacing_export(tmp_path, "csv"):
        assert "another export is writing" in export_into(given_lake, tmp_path).stderr


def test_a_release_is_not_written_into(given_lake):
    assert "lake's own folders" in export_into(given_lake, given_lake.current / "parquet").stderr


def test_an_empty_lake_gets_a_message(lake, tmp_path):
    assert "nothing is published" in export_into(lake, tmp_path / "out").stderr
    assert not (tmp_path / "out").exists()
