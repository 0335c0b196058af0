import pytest

from tests.support.areas import PCODES, give_areas
from tests.support.lakes import command, fill, rows
from tests.support.reports import reading

AREAS = "select name, admin_level, pcode from event_areas order by name"


@pytest.mark.parametrize(
    ("text", "pcodes"),
    [
        ("Floods hit Ban, Mirabou and Dumba districts.", "UG101 UG102 UG202"),
        ("Floods hit North Kelo Province and Equatana.", "UG1 UG3"),
        ("Houses collapsed in Mirrabu district.", "UG102"),
        ("Des inondations ont touché la province du Nord-Kelo.", "UG1"),
        ("Floods hit Cape Lomba county, Region 6 and St. Orlan.", "UG4 UG5 UG6"),
        ("Floods hit Tirwa province.", "UG5"),
        # A village that is spelt like a district.
        ("Floods hit Mirabol.", ""),
        # A name at both levels.
        ("Floods hit Sorel.", "UG2"),
        ("Floods hit Sorel district.", "UG201"),
        # A name that two districts share.
        ("Floods hit Tessa district in Équatana.", "UG3 UG301"),
        ("Floods hit Tessa district.", ""),
        # Named, but not hit.
        ("Floods hit Ban, 40 km north of Dumba.", "UG101"),
        ("Floods hit Ban. The operation will target Dumba and Mirabou.", "UG101"),
        ("Floods hit Ban. More floods are expected in Dumba.", "UG101"),
        ("On 3 May 2019 floods hit Ban. In 2004, floods killed 95 people in Dumba.", "UG101"),
        ("Floods hit Ban. Sorel province was not affected.", "UG101"),
        ("Floods hit Ban. No damage was reported in Dumba.", "UG101"),
        ("Floods hit Ban. No damage was reported in Sorel province.", "UG101"),
        ("Floods hit Ban. Dumba and Mirabou districts have not been affected.", "UG101"),
        ("Floods hit Ban. Goods were sent from Sorel and Dumba to the affected families.", "UG101"),
        ("Floods hit Ban. The government in Sorel said that 12 people died.", "UG101"),
        ("Floods hit Ban district, while Dumba is at risk.", "UG101"),
        ("The Sorel, Ban and Mirabou rivers burst their banks, flooding Dumba.", "UG202"),
        ("The Dumba River flooded Sorel village.", ""),
        ("Floods hit Okoro county.", ""),
    ],
)
def test_the_areas_that_were_hit(lake, text, pcodes):
    fill(give_areas(lake), [reading(text, code="MDRUG901")])
    found = rows(lake, "select pcode from event_areas where pcode is not null order by pcode")
    assert [pcode for (pcode,) in found] == pcodes.split()


def test_names_are_spelt_as_listed_and_the_unresolved_stay_visible(lake):
    fill(
        give_areas(lake),
        [reading("Floods hit the districts of Tessa and Wobbly, in Equatana and North Kelo.", "MDRUG901")],
    )
    assert rows(lake, "select name, pcode, match from event_areas order by name") == [
        ("Nord-Kelo", "UG1", "exact"),
        ("Tessa", None, "ambiguous"),
        ("Wobbly", None, "unknown"),
        ("Équatana", "UG3", "exact"),
    ]


def test_an_unknown_name_is_a_place_only_where_the_words_show_it(lake):
    fill(
        give_areas(lake),
        [reading("Floods hit Wobbly. Families in Relief centres lost homes and need relief.", "MDRUG901")],
    )
    assert rows(lake, AREAS) == [("Wobbly", None, None)]


@pytest.mark.usefixtures("prefect")
def test_the_list_is_fetched_once_and_fills_in_later(lake, go, tmp_path):
    report = tmp_path / "MDRUG901.txt"
    report.write_text("In Ban district, 12 people died.", encoding="utf-8")
    add = ["add", report, "--lake", lake.root, "--workers", 1, "--pcodes", f"{go.origin}/pcodes.csv"]

    go.files["/pcodes.csv"] = b"<html>Down for maintenance</html>"
    result = command(*add)
    assert result.exit_code == 0 and "cannot use the P-code list" in result.stderr
    assert rows(lake, AREAS) == [("Ban district", None, None)]

    go.files["/pcodes.csv"] = PCODES.encode()
    assert [command(*add).stderr for _ in range(2)] == ["", ""]
    assert rows(lake, AREAS) == [("Ban", 2, "UG101")]
    assert go.requests.count("/pcodes.csv") == 2
