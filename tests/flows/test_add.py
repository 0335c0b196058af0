import json

import pytest

from tests.support.lakes import all_rows, command, rows
from tests.support.reports import pdf

pytestmark = pytest.mark.usefixtures("prefect")


def add(lake, *arguments):
    return command("add", "--lake", lake.root, "--workers", 1, *arguments)


def test_a_folder_of_pdfs_texts_and_records(tmp_path, lake):
    folder = tmp_path / "reports"
    folder.mkdir()
    (folder / "plan.PDF").write_bytes(pdf("The floods killed 12 people."))
    (folder / "MDRXB002 notes.txt").write_text("Three people were killed by the storm.")
    record = {"appeal_code": "mdrxc003", "text": "The fire killed 5 people.", "iso3": "xcc", "published": "2020-02-03"}
    (folder / "records.jsonl").write_text(json.dumps(record) + "\n{broken\n")
    result = add(lake, folder)
    assert result.exit_code == 0
    assert "line 2: it is not valid JSON" in result.stdout
    assert rows(lake, "select appeal_code, iso3, people_dead from event_impacts") == [
        ("MDRXA001", None, 12),
        ("MDRXB002", None, 3),
        ("MDRXC003", "XCC", 5),
    ]
    before = all_rows(lake)
    assert "Nothing changed" in add(lake, folder).stdout
    assert all_rows(lake) == before


def test_a_file_with_no_operation_moves_to_the_one_named_later(tmp_path, lake):
    notes = tmp_path / "notes.txt"
    notes.write_text("Three people were killed by the storm.")
    assert "add again with --appeal" in add(lake, notes).stdout
    add(lake, notes, "--appeal", "mdrxa001")
    assert rows(lake, "select appeal_code from documents") == [("MDRXA001",)]
