from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tasks.lake import Lake
from tests.support.areas import give_areas
from tests.support.lakes import fill, rows
from tests.support.pages import read_between_prose, table
from tests.support.reports import reading

CHOSEN = "select value, rule, coverage, flags from impacts"


def died(*counts):
    return " ".join(f"In {place}, {number} people died." for place, number in counts)


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        (died(("Ban district", 12), ("Dumba district", 5)), (17, "sum_of_places", "whole", [])),
        # A province holds its districts.
        (died(("Nord-Kelo", 20), ("Ban district", 12), ("Dumba district", 5)), (25, "sum_of_places", "whole", [])),
        (died(("Nord-Kelo", 9), ("Ban district", 12), ("Mirabou district", 5)), (17, "sum_of_places", "whole", [])),
        # One figure a place, however it is spelt.
        (died(("Mirabou", 4), ("Mirabu district", 7), ("Dumba", 5)), (12, "sum_of_places", "whole", [])),
        # A village may lie in the district.
        (died(("Ban district", 12), ("Kiboa village", 5)), (12, "largest_part", "partial", [])),
        (died(("Kiboa village", 2), ("Lutu village", 5)), (7, "sum_of_places", "whole", [])),
        ("Floods hit Ban, Mirabou and Dumba. " + died(("Ban", 12), ("Dumba", 5)), (17, "sum_of_places", "partial", [])),
        ("Floods killed 30 people. " + died(("Ban", 12), ("Dumba", 5)), (30, "latest_total", "whole", [])),
        (
            "Floods killed 10 people. " + died(("Ban", 8), ("Dumba", 5)),
            (13, "sum_of_places", "whole", ["exceeds_stated_total"]),
        ),
        ("Floods killed 17 people: 12 in Ban and 5 in Dumba.", (17, "latest_total", "whole", [])),
        (
            "Ban district:\n\nNine people died.\n\nDumba district:\n\nFour people died.",
            (13, "sum_of_places", "whole", []),
        ),
        (
            "Floods hit Sorel. Nationwide, 10 people died. " + died(("Ban", 8), ("Équatana", 5)),
            (13, "sum_of_places", "partial", ["exceeds_stated_total"]),
        ),
        (
            "In Sorel 8 people died, in Ban 5 people died and in Équatana 3 people died.",
            (16, "sum_of_places", "whole", []),
        ),
        ("Floods killed 12 people in Cross River State and 4 in Kogi State.", (16, "sum_of_places", "whole", [])),
        (
            "Floods killed 30 people in Sorel and 5 in Ban, with 12 of the deaths in Dumba.",
            (35, "sum_of_places", "whole", []),
        ),
        ("Floods destroyed 3 primary schools and 2 secondary schools.", (5, "sum_of_kinds", "whole", [])),
        ("Herders lost 5,200 goats and 340 cattle.", (5540, "sum_of_kinds", "whole", [])),
        ("The storm left 5 people seriously injured and 46 slightly injured.", (51, "sum_of_kinds", "whole", [])),
        (
            "A landslide killed 9 people on Monday. A second landslide killed another 4 people on Wednesday.",
            (13, "sum_of_parts", "whole", []),
        ),
        ("The death toll stands at 30. Among them, 4 people died in a landslide.", (30, "latest_total", "whole", [])),
        ("The floods killed 9 children and 4 women.", (9, "largest_part", "partial", [])),
        ("The floods killed 9 men and 4 women.", (13, "sum_of_kinds", "whole", [])),
        ("The floods killed 9 men, 4 women and 5 children.", (13, "sum_of_kinds", "partial", [])),
        ("There are 300 suspected cases and 40 confirmed cases.", (300, "latest_total", "whole", [])),
    ],
)
def test_only_what_cannot_overlap_is_added(lake, text, chosen):
    fill(give_areas(lake), [reading(text, code="MDRUG901")])
    assert rows(lake, CHOSEN) == [chosen]


def test_a_district_that_is_named_like_its_province_is_a_district_among_districts(lake):
    read = read_between_prose(table("District | Deaths\nBan | 10\nSorel | 3\nDumba | 4"))
    fill(give_areas(lake), [replace(read, document=replace(read.document, iso3="UGA"))])
    assert rows(lake, "select value from impacts") == [(17,)]


def test_nothing_is_added_across_reports(lake):
    texts = {"2019-05-01": died(("Ban", 12), ("Mirabou", 3)), "2019-06-01": died(("Dumba", 5), ("Équatana", 2))}
    fill(give_areas(lake), [reading(text, code="MDRUG901", published=day) for day, text in texts.items()])
    assert rows(lake, CHOSEN) == [(15, "sum_of_places", "partial", [])]


def test_a_later_count_of_the_same_places_can_be_lower(lake):
    texts = {"2019-05-01": died(("Ban", 12), ("Dumba", 5)), "2019-06-01": died(("Ban", 9), ("Dumba", 5))}
    fill(give_areas(lake), [reading(text, code="MDRUG901", published=day) for day, text in texts.items()])
    assert rows(lake, "select value from impacts") == [(14,)]
    assert rows(lake, "select pcode, value from area_impacts") == [("UG101", 9), ("UG202", 5)]


def test_a_regional_appeal_has_its_figures_by_country(lake):
    fill(give_areas(lake), [reading(died(("Kenya", 30), ("Uganda", 12), ("Okoro county", 8)), code="MDR64901")])
    assert rows(lake, "select iso3, people_dead from event_impacts") == [(None, 42)]
    assert rows(lake, "select admin_level, pcode, value from area_impacts") == [
        (0, "KEN", 30),
        (0, "UGA", 12),
        (1, "KE2", 8),
    ]


@pytest.mark.parametrize(
    "abroad",
    [
        died(("Kenya", 300)),
        "The storm killed 300 people, mostly in Kenya and Somalia.",
        "The storm killed 300 people in Uganda, Kenya and Somalia.",
    ],
)
def test_harm_in_another_country_is_not_the_events(lake, abroad):
    fill(give_areas(lake), [reading(f"{abroad} {died(('Uganda', 12))}", code="MDRUG901")])
    assert rows(lake, "select value from impacts") == [(12,)]


@settings(max_examples=8, suppress_health_check=[HealthCheck.too_slow])
@given(
    st.dictionaries(
        st.sampled_from(["Nord-Kelo", "Ban", "Mirabou", "Dumba", "Équatana"]), st.integers(2, 900), min_size=2
    )
)
def test_a_province_and_its_districts_are_never_both_counted(tmp_path_factory, counts):
    lake = give_areas(Lake(tmp_path_factory.mktemp("lake")))
    fill(lake, [reading(died(*counts.items()), code="MDRUG901")])
    province, districts = counts.get("Nord-Kelo", 0), counts.get("Ban", 0) + counts.get("Mirabou", 0)
    assert rows(lake, "select value from impacts") == [(sum(counts.values()) - min(province, districts),)]


@pytest.mark.parametrize(
    ("text", "impacts"),
    [
        (
            "Of these, 40 families or 210 people are staying inside 6 evacuation centres and 12 families or 55 people "
            "are staying outside them.",
            [("households displaced", 52), ("people displaced", 265)],
        ),
        ("The floods displaced 400 people, including 120 people in one camp.", [("people displaced", 400)]),
        ("The floods destroyed 300 mud houses and 50 brick houses.", [("houses destroyed", 350)]),
        ("The police counted 30 dead and the hospital reported 34 dead.", [("people dead", 34)]),
        ("The earthquake killed 300 people, and 120 people died in the capital alone.", [("people dead", 300)]),
        ("At the peak 8,000 people were displaced and 2,500 people are still displaced.", [("people displaced", 8000)]),
        ("The floods affected 10,000 people and 2,000 people were severely affected.", [("people affected", 10_000)]),
        (
            "The flood destroyed 100 houses in Ban. In Dumba 60 houses were damaged and 40 houses were destroyed.",
            [("houses damaged", 60), ("houses destroyed", 140)],
        ),
        ("The number of people affected rose from 900 to 1,400 in the last week.", [("people affected", 1400)]),
        ("Since the last week of July, 1,000 households have been affected.", [("households affected", 1000)]),
        ("The storm affected 100 households and left 90,000 customers without power.", [("households affected", 100)]),
        (
            "Ban district: 9 people died. Dumba district: 4 people died. Total impact: 13 people died.",
            [("people dead", 13)],
        ),
        (
            "In the last four years, 40,000 people were affected by floods. This week's flood affected 1,500 people.",
            [("people affected", 1500)],
        ),
        (
            "In the Americas, 9,000,000 cases of dengue were reported. The ministry has confirmed 670 cases.",
            [("people sick", 670)],
        ),
        (
            "In Ban, 5,300 families are displaced inside evacuation centres, while 400 families are displaced outside.",
            [("households displaced", 5700)],
        ),
        ("The floods have killed 166 people, 88 of them in the past week.", [("people dead", 166)]),
        ("There were 12 deaths (3 children) in the last 24 hours.", []),
        ("The blast killed 40 people. Another 325 were injured.", [("people dead", 40), ("people injured", 325)]),
        ("Media first spoke of 30 deaths, but the authorities have confirmed 21 deaths.", [("people dead", 21)]),
        ("Floods hit Ban. No deaths have been reported in Dumba.", []),
        (
            "The ministry has recorded 28,000 dengue cases this year, compared with 3,200 cases last year.",
            [("people sick", 28_000)],
        ),
        (
            "Les pluies ont fait neuf morts et 6 000 sinistrés dans la région de Sorel. "
            "Dans la région de Équatana, six personnes sont décédées.",
            [("people affected", 6000), ("people dead", 15)],
        ),
        ("Officials said 41 people were killed, but the toll was later revised down to 33.", [("people dead", 33)]),
        ("Sixteen people remain missing. On the first day, 34 people were missing.", [("people missing", 16)]),
        ("At first 20 people were reported dead, but 14 people died.", [("people dead", 14)]),
        (
            "The storm damaged 28 houses. Of these, 18 houses were partially damaged and 10 were totally damaged.",
            [("houses damaged", 18), ("houses damaged_or_destroyed", 28), ("houses destroyed", 10)],
        ),
        (
            "In Ban district, 86 families, equivalent to 516 people, were affected. "
            "In Dumba district, 2 families (12 people) were affected.",
            [("households affected", 88), ("people affected", 528)],
        ),
    ],
)
def test_counts_that_add_up_and_counts_that_hold_others(lake, text, impacts):
    fill(give_areas(lake), [reading(text, code="MDRUG901")])
    assert rows(lake, "select subject || ' ' || effect as measure, value from impacts order by measure") == impacts


@pytest.mark.parametrize(
    "joint", ["including 300 families in Ban", "(300 families in Ban)", "with 300 families in Ban"]
)
def test_a_total_is_not_given_to_the_place_of_its_part(joint):
    figures = reading(f"The floods affected 12,000 people {joint}.").figures
    assert [(figure.value, figure.place) for figure in figures] == [(12_000, None), (300, "Ban")]
