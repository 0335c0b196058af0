import random

import pytest

from tasks.extract.places import find_names


def names(text, language="en"):
    return [text[name.start : name.end] for name in find_names(text, language)]


@pytest.mark.parametrize(
    "name",
    [
        "Hato Mayor",
        "Buffalo City",
        "Lac",
        "Yen Bai",
        "Malé",
        "Grand Cape Mount",
        "Centre-Nord",
        "North west Province",
        "Deir al-Balah",
        "Gilgit\N{NON-BREAKING HYPHEN}Baltistan",
        "Nord - Kelo",
        "9 de Julio",
        "Cox's Bazar",
        "Juan B. Alberdi",
        "O.R. Tambo",
        "Antsirabe II",
        "MONTE PLATA",
        "KZN",
        "Region 4-A",
    ],
)
def test_a_name_is_found_whole(name):
    assert names(f"Floods hit Ban, {name} and Dumba.") == ["Ban", name, "Dumba"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Floods hit Mirabou - Dumba.", ["Mirabou", "Dumba"]),
        ("Floods hit the city of BOMA.", ["BOMA"]),
        ("The Mayor asked OCHA and the IFRC for WASH items.", []),
        ("Male: 200, Female: 300", []),
        ("Floods hit Dumba Jan 5.", ["Dumba"]),
        ("Floods hit Regions 6, 7 and 8 today.", ["Regions 6", "7", "8"]),
        ("Floods hit regions V, VI, and IV-B.", ["regions V", "VI", "IV-B"]),
        ("In Regions 6 and 7, 12 people died.", ["Regions 6", "7"]),
        ("Floods hit Region 6 and 12 villages.", ["Region 6"]),
        ("In three regions 5 people died.", []),
    ],
)
def test_where_names_begin_and_end(text, found):
    assert names(text) == found


def test_a_spanish_date_is_a_name_only_after_its_kind():
    assert names("el 9 de Julio en el municipio 25 de Mayo.", "es") == ["25 de Mayo"]


def test_names_never_overlap_in_any_order_of_words():
    words = "Ban Regions Region 4 A B . , - and de Mayo Mayor Lac north North district BOMA II Cox's of ( ) :"
    chance = random.Random(1)
    for _ in range(2000):
        text = " ".join(chance.choices(words.split(), k=chance.randint(1, 8)))
        edges = [edge for name in find_names(text, "en") for edge in (name.start, name.end)]
        assert edges == sorted(set(edges)), text
