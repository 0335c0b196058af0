import json
import os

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


@pytest.mark.usefixtures("prefect")
def test_a_mended_file_needs_the_users_word(lake, tmp_path):
    note = tmp_path / os.fsdecode(b"C\xf4te.txt")
    tolls = "select appeal_code, people_dead from event_impacts order by all"

    def add(toll, code, *options):
        note.write_text(f"The %PDF-1.4 file says that floods killed {toll} people.")
        return command("add", note, note, "--appeal", code, "--lake", lake.root, "--workers", 1, *options).stderr

    add(230, "MDRXA001")
    assert "was added before with another text" in add(23, "MDRXA001")
    assert add(23, "MDRXA001", "--again", "replace") == ""
    assert rows(lake, tolls) == [("MDRXA001", 23)]
    assert "was added before under MDRXA001" in add(23, "MDRXA002")
    add(23, "MDRXA002", "--again", "replace")
    command("rebuild", "--lake", lake.root, "--workers", 1)
    assert rows(lake, tolls) == [("MDRXA002", 23)]
    add(23, "MDRXA003", "--again", "keep")
    assert rows(lake, tolls) == [("MDRXA002", 23), ("MDRXA003", 23)]
    assert len(list(lake.raw.glob("*/*.txt"))) == 2
