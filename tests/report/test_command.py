import pytest

from tests.support.lakes import command, fill
from tests.support.reports import reading


def test_it_says_what_it_wrote_and_writes_the_same_again(lake, tmp_path):
    fill(lake, [reading("The floods killed 31 people.")])
    out = tmp_path / "impacts.html"
    assert command("report", "--lake", lake.root, "--out", out).stdout.startswith(f"Wrote 1 event to {out}")
    first = out.read_bytes()
    command("report", "--lake", lake.root, "--out", out)
    assert out.read_bytes() == first


@pytest.mark.parametrize(("name", "status", "cause"), [("a.html", 1, "nothing is published"), ("a.duckdb", 2, ".html")])
def test_a_failure_leaves_the_file_as_it_was(lake, tmp_path, name, status, cause):
    (out := tmp_path / name).write_text("mine")
    result = command("report", "--lake", lake.root, "--out", out)
    assert (result.exit_code, out.read_text()) == (status, "mine")
    assert cause in result.stderr
