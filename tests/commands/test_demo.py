import os

import pytest
from pypdfium2 import PdfDocument

from impactlake.demo.server import REPORTS
from scripts.make_demo_reports import demo_files
from tasks.lake import Lake
from tests.support.lakes import command, fill, process, rows
from tests.support.processes import install
from tests.support.reports import reading
from tests.support.shared import ROOT


def test_the_demos_reports_are_what_the_script_draws():
    def text(name, data):
        return [page.get_textpage().get_text_range() for page in PdfDocument(data)] if name.endswith(".pdf") else data

    shipped = {path.name: text(path.name, path.read_bytes()) for path in REPORTS.iterdir()}
    assert shipped == {name: text(name, data) for name, data in demo_files().items()}


def test_fictional_reports_stay_out_of_a_real_lake(lake):
    fill(lake, [reading("Four people died.")])
    result = command("demo", "--lake", lake.root)
    assert result.exit_code == 1
    assert "is a real lake" in result.stderr


def from_git(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return install(f"git+{ROOT.as_uri()}", folder)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_demo_works_when_installed_elsewhere(tmp_path, request, origin):
    program = from_git(tmp_path) if origin == "git" else request.getfixturevalue("installed")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    result = process("demo", program=program, cwd=tmp_path, env=variables)
    assert (result.returncode, result.stderr) == (0, "")
    assert "4 parsed" in result.stdout
    tolls = rows(Lake(tmp_path / "demo_lake"), "select appeal_code, people_dead, people_affected from event_impacts")
    assert tolls == [("MDRXA001", 17, 9150), ("MDRXB001", 4, None), ("MDRXC001", 0, 46_000)]
