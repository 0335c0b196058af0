import json
import os

import pytest

from tests.support.lakes import command, process
from tests.support.processes import PROGRAM
from tests.support.reports import pdf


def test_standard_input_gives_a_table_of_figures():
    result = command("read", "-", stdin="Floods killed 23 people and destroyed 140 houses.")
    assert result.exit_code == 0
    assert [line.split()[:3] for line in result.stdout.splitlines()[3:5]] == [
        ["people", "dead", "23"],
        ["houses", "destroyed", "140"],
    ]


@pytest.mark.parametrize("name", ["read", "add"])
def test_closed_standard_input_gets_one_line(name, lake):
    env = os.environ | {"IMPACTLAKE_LAKE": str(lake.root)}
    result = process("-c", f'"$0" {name} - <&-', PROGRAM, program="sh", env=env)
    assert result.stderr == "Error: standard input is closed; pipe a report into it, or name a file in place of -\n"
    assert (result.returncode, lake.root.exists()) == (1, False)


def test_jsonl_has_a_line_a_document_in_order(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf("The floods killed 12 people."))
    (tmp_path / "b.jsonl").write_text('{"id": "note", "text": "Two people died. Two people died."}')
    (tmp_path / "c.pdf").write_bytes(b"no PDF")
    result = command("read", tmp_path, "--format", "jsonl", "--workers", 2)
    plan, note, broken = map(json.loads, result.stdout.splitlines())
    (figure,) = plan["figures"]
    assert (plan["document"]["appeal_code"], figure["value"], figure["page"]) == ("MDRXA001", 12, 1)
    assert figure["quote"][figure["char_start"] : figure["char_end"]] == "12 people"
    assert note["id"] == "note"
    assert [sentence["duplicate_of"] for sentence in note["sentences"]] == [None, note["sentences"][0]["sentence_id"]]
    assert (broken["document"]["status"], result.exit_code) == ("failed", 0)
