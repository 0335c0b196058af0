import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasks.reading import read_report
from tasks.records import Report, Source
from tasks.vocabulary import EFFECTS
from tests.support.reports import observed, reading
from tests.support.shared import SHARED, needs_shared

WORDINGS = {
    "The mudslide killed 14 people and injured 37 others.": "people.dead=14 people.injured=37",
    "In all, 8,420 people (1,684 households) were affected.": "households.affected=1684 people.affected=8420",
    "Some 310 families (1,550) families were displaced.": "households.displaced=310",
    "The gale destroyed 61 houses and 3 bridges.": "bridges.destroyed=3 houses.destroyed=61",
    "About 70 houses and four schools have been damaged.": "houses.damaged=70 schools.damaged=4",
    "Some 210 homes were totally damaged and 540 partially destroyed.": "houses.damaged=540 houses.destroyed=210",
    "The ministry has recorded 912 cholera cases, including 27 deaths.": "people.dead=27 people.sick=912",
    "By Friday the death toll had climbed from 19 to 44.": "people.dead=44",
    "No deaths or injuries were reported.": "people.dead=0 people.injured=0",
    "No casualties or injuries have been reported.": "people.dead=0 people.injured=0",
    "A boy and his father drowned in the river.": "people.dead=2",
    "A woman and two children were killed by a falling tree.": "people.dead=3",
    "Raiders shot dead a village headman on Friday.": "people.dead=1",
    "The mayor of Orvane was murdered outside her office.": "people.dead=1",
    "The mayor said that 12 villagers were killed.": "people.dead=12",
    "A shell killed a judge and four others.": "people.dead=5",
    "The governor visited the families of those who were killed.": "",
    "A 42-year-old journalist was injured.": "people.injured=1",
    "Ana Tollen, 46, was murdered in the town.": "",
    "On 8 July 2020, an earthquake killed dozens of people.": "people.dead=?",
    "\x1b[32mFloods killed 23 people.\x1b[0m": "people.dead=23",
    "Hundreds of homes were flooded.": "houses.affected=?",
    "The fire burned hundred of houses.": "houses.destroyed=?",
    "Two hundred of the houses were burned.": "houses.destroyed=200",
    "The floods of 20192 killed 40 people.": "people.dead=40",
    "In May 20152 people were displaced.": "people.displaced=20152",
    "Farmers lost 1,900 goats, and 350 hectares of maize were destroyed.": "crops.destroyed=350 livestock.dead=1900",
    "Economic losses are estimated at USD 4.2 million.": "money.damaged=4200000",
    "Of the district's 96,000 inhabitants, 5,300 were displaced.": "people.displaced=5300",
    "Les pluies ont fait 9 morts et 2 300 sinistrés.": "people.affected=2300 people.dead=9",
    "Maisons détruites : 634 ; maisons endommagées : 1 209": "houses.damaged=1209 houses.destroyed=634",
    "La crecida dejó 6 fallecidos y 1.480 familias afectadas.": "households.affected=1480 people.dead=6",
    "Fallecidos: 4. Heridos: 12.": "people.dead=4 people.injured=12",
    "The operation will assist 5,000 people (1,000 households) with 120 volunteers.": "",
    "Over 180 mm of rain fell on 7 districts in 24 hours, with winds of 90 km/h.": "",
    "District Families affected People displaced Ban 161 1,127 Sorel 173 1,211 Total 334 2,338": "",
    "The island has a population of 41,000 people.": "",
    "400 houses were damaged fully and 300 partially.": "houses.damaged=300 houses.destroyed=400",
    "Le bilan est de 804 cas pour 61 décès.": "people.dead=61 people.sick=804",
}


@pytest.mark.parametrize("text", WORDINGS)
def test_kinds_of_wording(text):
    assert observed(text) == WORDINGS[text].split()


@needs_shared
def test_the_shared_wordings():
    rows = [json.loads(line) for line in (SHARED / "wordings.jsonl").read_bytes().splitlines()]
    assert {row["text"]: observed(row["text"]) for row in rows} == {row["text"]: sorted(row["figures"]) for row in rows}


def test_forecasts_and_earlier_disasters_are_told_from_this_one():
    figures = reading(
        "On 3 May 2021 floods killed 12 people. Up to 40,000 people could be displaced if the dam fails. "
        "In 2009, floods in the same valley killed 85 people."
    ).figures
    assert [(f.value, f.status) for f in figures] == [(12, "observed"), (40_000, "forecast"), (85, "earlier")]


@pytest.mark.parametrize(
    ("title", "sentence", "status"),
    [
        ("Cholera outbreak", "Meanwhile, floods have affected 5,200 people.", "earlier"),
        ("Floods and cholera", "Meanwhile, floods have affected 5,200 people.", "observed"),
        ("Cholera outbreak", "Since the floods, cholera has killed 14 people.", "observed"),
        ("Cholera outbreak", "Since the floods, 310 cases and 14 deaths have been recorded.", "observed"),
    ],
)
def test_a_flood_in_an_epidemics_report_is_another_disaster(title, sentence, status):
    read = read_report(Report(Source("test", title=title), text=f"The outbreak began in May. {sentence}"))
    assert {figure.status for figure in read.figures} == {status}


def test_parts_keep_their_group_and_place():
    figures = reading("Floods killed 30 people, including 8 children. In Kelo district, 11 people died.").figures
    assert [(f.value, f.scope, f.subgroup, f.place) for f in figures] == [
        (30, "total", None, None),
        (8, "part", "children", None),
        (11, "part", None, "Kelo district"),
    ]


def test_a_count_with_nothing_to_be_a_part_of_is_a_total():
    text = (
        "Of the 860 houses affected, 342 were destroyed. The water also washed away two bridges. In Ban, 3 people died."
    )
    assert [figure.scope for figure in reading(text).figures if not figure.place] == ["total"] * 3


def test_a_figure_keeps_its_date():
    (figure,) = reading("As of 9 March, 52 people had died.", published="2020-03-12").figures
    assert figure.as_of == date(2020, 3, 9)


def test_a_figure_stands_in_a_sentence_that_is_no_impact():
    result = reading("The authorities evacuated 4,000 people as a precaution.")
    assert [sentence.is_impact for sentence in result.sentences] == [False]
    assert [(figure.effect, figure.value) for figure in result.figures] == [("evacuated", 4000)]


@pytest.mark.parametrize(
    "text",
    [
        "As cheias mataram 23 pessoas e destruíram 140 casas.",
        "Le alluvioni hanno ucciso 23 persone e distrutto 140 case.",
        "Banjir menewaskan 23 orang dan merusak 140 rumah.",
        "Погибли 23 человека, разрушено 140 домов.",
    ],
)
def test_another_language_is_recorded_and_not_misread(text):
    result = reading(text)
    assert (result.document.language, result.figures, result.sentences[0].probability) == ("und", [], None)


@given(st.integers(2, 9_999_999), st.sampled_from(["{:,}", "{}"]))
def test_the_size_of_a_number_does_not_change_its_meaning(number, form):
    assert observed(f"The floods have displaced {form.format(number)} people.") == [f"people.displaced={number}"]


@given(st.lists(st.sampled_from(" ".join(WORDINGS).split()), min_size=1, max_size=40))
def test_any_jumble_gives_figures_that_fit_the_vocabulary_and_their_quote(words):
    result = reading(" ".join(words))
    texts = {sentence.sentence_id: sentence.text for sentence in result.sentences}
    assert len({figure.figure_id for figure in result.figures}) == len(result.figures)
    for figure in result.figures:
        assert figure.quote == texts[figure.sentence_id]
        assert 0 <= figure.char_start < figure.char_end <= len(figure.quote)
        assert figure.effect in EFFECTS[figure.subject] and 0.5 <= figure.confidence <= 1
