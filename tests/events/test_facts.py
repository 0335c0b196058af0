from dataclasses import replace
from datetime import date

import pytest

from tasks.countries import country_of_report
from tasks.lexicon import LANGUAGES, word_lists
from tasks.reading import read_report
from tasks.records import Report, Source
from tests.support.lakes import fill, rows
from tests.support.reports import pdf, reading


@pytest.mark.parametrize(
    ("text", "start", "precision", "end"),
    [
        ("On 14 April 2019 the river flooded the town.", "2019-04-14", "day", None),
        ("Floods struck on 28 December.", "2018-12-28", "day", None),
        ("Heavy rain fell from 3 to 5 May.", "2019-05-03", "day", "2019-05-05"),
        ("Storms hit the coast on April 20-22, 2019.", "2019-04-20", "day", "2019-04-22"),
        ("Floods came between 30 December and 2 January 2019.", "2018-12-30", "day", "2019-01-02"),
        ("Since late March, cholera has spread along the lake.", "2019-03-01", "month", None),
        ("The fire broke out on 2 May. It was extinguished on 6 May.", "2019-05-02", "day", "2019-05-06"),
        ("Floods usually come in March. On 9 May a flood destroyed the bridge.", "2019-05-09", "day", None),
        ("In June 2004 floods killed 95 people. New floods struck on 9 May.", "2019-05-09", "day", None),
        ("An emergency was declared on 12 May. The floods had begun on 9 May.", "2019-05-09", "day", None),
        ("Cyclone Ida formed on 27 April. It made landfall on 2 May.", "2019-05-02", "day", None),
        ("From 1 February to 5 May, 300 cholera cases were recorded.", "2019-02-01", "day", None),
        ("The drought of 2019 has ruined the harvest.", "2019-01-01", "year", None),
        ("Dans la nuit du 7 au 8 mai, des inondations ont frappé la ville.", "2019-05-07", "day", "2019-05-08"),
        ("Desde el 3 de mayo, las lluvias han causado inundaciones.", "2019-05-03", "day", None),
    ],
)
def test_when_it_struck(text, start, precision, end):
    document = reading(text, published="2019-06-10").document
    assert (str(document.start_date), document.start_precision, document.end_date and str(document.end_date)) == (
        start,
        precision,
        end,
    )


@pytest.mark.parametrize(
    ("text", "hazard", "storm"),
    [
        ("Tropical Cyclone IDA brought floods, and more floods.", "cyclone", "Ida"),
        ("Typhoon Koppu struck. Like Typhoon Nari before it, Typhoon Koppu was slow.", "cyclone", "Koppu"),
        ("El huracán Eta tocó tierra en la costa.", "cyclone", "Eta"),
        ("The Cyclone Preparedness Programme warned of a storm surge.", "cyclone", None),
        ("Two years after Cyclone Ida, heavy floods hit the coast.", "flood", None),
        ("The country is prone to cyclones and earthquakes. A cholera outbreak began in May.", "epidemic", None),
        ("Storm Ana hit on 4 May 2021. In 2019, Cyclone Ida came. Few had recovered from Cyclone Ida.", "storm", "Ana"),
        ("A forest fire spread through the hills.", "wildfire", None),
        ("Une épidémie de choléra touche la ville.", "epidemic", None),
    ],
)
def test_what_it_was(text, hazard, storm):
    document = reading(text).document
    assert (document.hazard, document.storm_name) == (hazard, storm)


def test_a_file_gets_its_country_hazard_and_date_from_its_cover_and_code(lake):
    fill(lake, [read_report(Report(Source("file"), pdf("Many people lost their homes.", code="MDRUG901")))])
    assert rows(lake, "select name, iso3, country, hazard, start_date, start_precision from events") == [
        ("Exampleland: Floods", "UGA", "Uganda", "flood", date(2019, 4, 14), "day")
    ]


@pytest.mark.parametrize(
    ("code", "title", "iso3"),
    [("MDRZR002", None, "COD"), ("MDR00905", "Nepal: COVID-19", "NPL"), ("MDR64901", "East Africa: Floods", None)],
)
def test_the_country_of_a_report(code, title, iso3):
    assert country_of_report(code, "FL-2019-000041-UGA", title) == iso3


def test_the_description_dates_the_event_before_the_cover_does(lake):
    fill(lake, [read_report(Report(Source("file"), pdf("Floods began on 29 March.")))])
    assert rows(lake, "select start_date from events") == [(date(2019, 3, 29),)]


@pytest.mark.parametrize(
    ("written", "glide"),
    [
        ("FL-2019-000041-UGA", "FL-2019-000041-UGA"),
        ("FL-2019-000041", "FL-2019-000041-UGA"),
        ("ZZ-2019-000041-UGA", None),
    ],
)
def test_a_glide_number_is_valid_or_absent(lake, written, glide):
    read = reading("Floods came.", code="MDRUG901")
    fill(lake, [replace(read, document=replace(read.document, glide=written))])
    assert rows(lake, "select glide from events") == [(glide,)]


def test_every_hazard_that_can_be_read_has_its_codes(lake):
    fill(lake, [reading("Floods came.")])
    listed = {hazard for (hazard,) in rows(lake, "select hazard from hazards where glide_code is not null")}
    assert {hazard for language in LANGUAGES for hazard in word_lists(language)["hazards"]} <= listed


def test_a_sentence_that_opens_on_an_earlier_year_counts_for_that_year():
    figures = reading("A flood hit Ban. In 2009, 85 women were injured there.", published="2021-06-01").figures
    assert [figure.status for figure in figures] == ["earlier"]
