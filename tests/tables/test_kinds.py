import tomllib
from pathlib import Path

import pytest

from scripts.report_templates import text
from tests.support.pages import CLOSING, OPENING, in_short, prose, read_between_prose, table, table_figures

KINDS = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))
LEFT, CENTRE, RIGHT = range(3)


@pytest.mark.parametrize(
    ("look", "align"), [("ruled", LEFT), ("level rules", CENTRE), ("shaded", CENTRE), ("bare", LEFT), ("bare", RIGHT)]
)
@pytest.mark.parametrize("name", KINDS)
def test_a_table_gives_its_figures_and_no_prose_however_it_looks(name, look, align):
    kind = KINDS[name]
    caption = [text(kind["caption"], font="Helvetica-Bold")] if "caption" in kind else []
    reading = read_between_prose(*caption, table(kind["table"], look, align))
    assert in_short(reading) == [figure.strip() for figure in kind["gives"].split(",") if figure]
    assert prose(reading) == f"{OPENING} {CLOSING}"
    assert all(f.quote[f.char_start].isdigit() for f in table_figures(reading) if f.value)
