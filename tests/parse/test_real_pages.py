import pytest

from tasks.learn.page_scores import score_layout, score_tables
from tests.support.pages import read
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.mark.parametrize("score", [score_layout, score_tables])
def test_real_reports_match_their_labelled_pages(score):
    scores = score(SHARED / "data" / "reports")
    assert len(scores) == 18
    assert all(s.right >= 0.95 * max(s.found, s.labelled) for s in scores)


def test_other_agencies_reports_give_no_figure():
    readings = [read(path.read_bytes()) for path in (SHARED / "data" / "other-reports").glob("*.pdf")]
    assert [(reading.document.status, reading.figures) for reading in readings] == [("no_section", [])] * 5
