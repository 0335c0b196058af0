import pytest

from tests.support.areas import give_areas
from tests.support.lakes import fill, rows
from tests.support.reports import reading

SIXTY = "Floods killed 60 people."


@pytest.mark.parametrize(
    ("texts", "toll"),
    [
        # What is new is no toll.
        ([SIXTY, "No new deaths were reported."], 60),
        ([SIXTY, "No further deaths have been reported since the last update."], 60),
        ([SIXTY, "Twenty more people died in April."], 60),
        ([SIXTY, "A further 25 people died in April."], 60),
        ([SIXTY, "Vingt autres personnes sont mortes en avril."], 60),
        ([SIXTY, "On 10 April, a landslide killed 2 people."], 60),
        # Nor is one place's count.
        (["Floods killed 30 people in Sorel.", "No deaths were reported in Équatana province."], 30),
        (["Floods killed 60 people in Sorel, Ban and Équatana.", "The floods killed 20 people in Sorel."], 60),
        # A toll can fall.
        (["Floods killed 60 people in Sorel.", "The floods killed 41 people in Sorel."], 41),
        ([SIXTY, "The death toll was revised to 9."], 9),
        ([SIXTY, "The death toll rose to 75.", "The death toll was revised down to 60."], 60),
        (["Floods killed 40 people. The death toll was later revised down to 32."], 32),
        (
            [
                "In Sorel, 10 people died. In Ban, 5 died.",
                "In Sorel, 8 people died. In Ban, 4 died. In Équatana, 1 died.",
            ],
            13,
        ),
        (["As of 12 March 2039, 9 people had died.", "Floods killed 20 people."], 20),
    ],
)
def test_what_a_later_report_changes(lake, texts, toll):
    fill(give_areas(lake), [reading(text, "MDRUG901", published=f"2021-0{4 + n}-20") for n, text in enumerate(texts)])
    assert rows(lake, "select people_dead from event_impacts") == [(toll,)]
