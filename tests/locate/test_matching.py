"""Which area a written name is, given that it was hit."""

import pytest

from tasks.lake import write_whole
from tasks.locate.aliases import other_names
from tests.support.lakes import fill, rows
from tests.support.reports import reading

PCODES = """Location,Admin Level,P-Code,Name,Parent P-Code
UGA,1,NK,Nord-Kelo,UGA
UGA,1,SK,Sud-Kelo,UGA
UGA,1,W,Western,UGA
UGA,1,SO,Sorel,UGA
UGA,1,LP,Louang Pabang,UGA
UGA,1,R6,Region VI (Tirva),UGA
UGA,1,R7,Region VII (Molra),UGA
UGA,1,UG,Uganda,UGA
UGA,1,CA,Capira,UGA
UGA,1,SC,Sorel City,UGA
UGA,2,SC1,Sorel City,SC
UGA,1,EB,El Bayor,UGA
UGA,2,CA1,Capira,CA
UGA,2,NK1,Ban,NK
UGA,2,NK2,Mirabou,NK
UGA,2,NK3,Tessa,NK
UGA,2,NK4,Lorane-et-Charo,NK
UGA,2,SK1,Tessa,SK
UGA,2,SK2,Dumba,SK
UGA,2,SK3,Kota Dumba,SK
UGA,2,SO1,Sorel,SO
UGA,2,SO2,Kagarlo,SO
UGA,2,SO3,Maal,SO
UGA,2,LP1,Luang Prabang,LP
UGA,2,LP2,Okoro,LP
MYS,1,MY1,Pulau Pinang,MYS
MYS,1,MY2,Kedeh,MYS
UKR,1,UA1,Kyiv,UKR
UKR,1,UA2,Kyivska,UKR
"""


def matched(lake, text, code="MDRUG901"):
    write_whole(lake.pcodes, PCODES.encode())
    fill(lake, [reading(text, code=code)])
    return {pcode for (pcode,) in rows(lake, "select pcode from places where admin_level > 0")}


@pytest.mark.parametrize(
    ("places", "pcodes"),
    [
        ("North and South Kelo provinces", "NK SK"),
        ("Regions 6 and 7", "R6 R7"),
        ("Western Uganda and Elbayor", "W EB"),
        ("northern Uganda", ""),
        ("the department of Lorane et Charo", "NK4"),
        # The list shows the level.
        ("Ban, Sorel, Mirabou and Dumba", "NK1 SO1 NK2 SK2"),
        ("Kagarlo and Maal in Sorel", "SO2 SO3 SO"),
        ("North Kelo, Luang Prabang and South Kelo", "NK LP SK"),
        ("North Kelo, Uganda and South Kelo", "NK UG SK"),
        ("Ban, North Kelo, Uganda", "NK1 NK"),
        ("the districts and villages of Ban and Mirabou", "NK1 NK2"),
        # Twins.
        ("Dumba City", "SK3"),
        ("Dumba and Tessa districts", "SK2 SK1"),
        ("Capira district", "CA"),
        # A village with a namesake in another province.
        ("Nord-Kelo province, mostly Ban, Mirabou and Kagarlo", "NK NK1 NK2"),
        ("Ban and Mirabou in Nord-Kelo province, and also the district of Kagarlo", "NK NK1 NK2 SO2"),
        ("Nord-Kelo province, mostly Ban, and then Kagarlo and Maal", "NK NK1 SO2 SO3"),
        ("Nord-Kelo province and Kagarlo", "NK SO2"),
        # Slips.
        ("Ban district and Katarlo town", "NK1"),
        ("Katarlo district in Sorel province", "SO2 SO"),
        ("Sorel province and Mali", "SO"),
    ],
)
def test_the_areas_that_names_stand_for(lake, places, pcodes):
    assert matched(lake, f"Floods hit {places}.") == set(pcodes.split())


def test_an_area_is_known_by_its_other_names(lake):
    assert matched(lake, "Floods hit Penang and Kedah states.", "MDRMY901") == {"MY1", "MY2"}


@pytest.mark.parametrize("written", ["Kyiv region", "the oblast of Kyiv"])
def test_a_region_is_not_its_namesake_city(lake, written):
    assert matched(lake, f"Floods hit {written}.", "MDRUA901") == {"UA2"}


def test_other_names_go_to_the_area_that_they_are_of_and_to_no_other():
    others = other_names("UKR", {"Kyiv", "Kyivska", "Sorel"})
    assert "Kyiv Oblast" in others["Kyivska"]
    assert (others["Kyiv"], others["Sorel"]) == (["Kyiv", "Kiev"], [])
