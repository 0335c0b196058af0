import pytest

from tests.support.reports import observed


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("The government denied rumours that 50 people had died.", ""),
        ("Reports that 40 people had drowned proved to be unfounded.", ""),
        ("Officials denied that 50 people had died, and confirmed 12 deaths.", "people.dead=12"),
        ("Officials denied reports of 200 deaths but confirmed 12 deaths.", "people.dead=12"),
        ("Reports of 40 deaths were denied by the police, who confirmed 9 deaths.", "people.dead=9"),
        ("Le gouvernement a démenti les rumeurs faisant état de 50 morts.", ""),
        ("El gobierno desmintió que 50 personas hubieran muerto.", ""),
        ("None of the 78 patients died.", ""),
        ("None of the 120 houses was destroyed.", ""),
        ("Ninguno de los 78 pacientes falleció.", ""),
        ("Of the 30 people reported missing, 22 were found alive and 8 are still missing.", "people.missing=8"),
        ("All 12 missing fishermen were found safe.", ""),
        ("Les 12 disparus ont été retrouvés.", ""),
    ],
)
def test_a_count_that_is_taken_back_is_no_figure(text, figures):
    assert observed(text) == figures.split()


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Police denied access to the area, where 14 people died.", "people.dead=14"),
        ("Police denied reports of looting after the floods killed 14 people.", "people.dead=14"),
        ("Officials did not deny that 50 people had died.", "people.dead=50"),
        ("None of the 78 injured people died.", "people.injured=78"),
        ("None of the 300 families displaced by the floods has returned.", "households.displaced=300"),
        ("None of the 300 families who were displaced has returned.", "households.displaced=300"),
        ("Of the 12 people missing, none has been found.", "people.missing=12"),
        ("Twelve people are missing and three were rescued.", "people.missing=12"),
    ],
)
def test_a_count_stands_when_something_else_is_denied(text, figure):
    assert observed(text) == [figure]


def test_houses_of_both_degrees_are_not_all_destroyed():
    text = "None of the 78 patients died. The floods left 400 houses fully and partially damaged."
    assert not {"houses.destroyed=400", "houses.damaged=400"} & set(observed(text))
