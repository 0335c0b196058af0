from datetime import date
from io import BytesIO

import pytest
from reportlab.lib import colors
from reportlab.platypus import PageBreak, SimpleDocTemplate, Table

from scripts.report_templates import RED, RESPONSE, Draft, draw, text
from tests.support.pages import CLOSING, OPENING, prose, read, table

BOLD = "Helvetica-Bold"
HEADINGS = {
    "larger": lambda words: text(words, 14, BOLD),
    "larger, not bold": lambda words: text(words, 14),
    "coloured": lambda words: text(words, 10, BOLD, RED),
    "shaded": lambda words: Table([[text(words, 10, BOLD)]], style=[("BACKGROUND", (0, 0), (0, 0), colors.silver)]),
    "numbered": lambda words: text(f"A.{len(words) % 9} {words}", 10, BOLD),
    "bold": lambda words: text(words, 10, BOLD),
    "capitals": lambda words: text(words.upper()),
    "underlined": lambda words: text(f"<u>{words}</u>"),
}


def report(*story):
    output = BytesIO()
    SimpleDocTemplate(output).build([text(part) if isinstance(part, str) else part for part in story])
    return read(output.getvalue())


@pytest.mark.parametrize("look", HEADINGS)
def test_a_heading_that_is_on_no_list_ends_the_section(look):
    heading = HEADINGS[look]
    reading = report(heading("Description of the disaster"), OPENING, CLOSING, heading("What we have done"), RESPONSE)
    assert prose(reading) == f"{OPENING} {CLOSING}"


@pytest.mark.parametrize("look", ["larger", "coloured", "shaded", "numbered", "bold"])
def test_a_subheading_does_not(look):
    heading = HEADINGS[look]
    description = [heading("Description of the disaster"), OPENING, text("Lower valley", 10, BOLD), CLOSING]
    assert prose(report(*description, heading("Summary of response"), RESPONSE)) == f"{OPENING} {CLOSING}"


def test_the_table_of_contents_is_not_the_section():
    heading = HEADINGS["larger"]
    contents = [Table([["Description of the disaster", "2"], ["Summary of response", "3"]], 200), PageBreak()]
    reading = report(*contents, heading("Description of the disaster"), OPENING, heading("Summary of response"))
    assert prose(reading) == OPENING


@pytest.mark.parametrize(
    ("start", "sentence", "end"),
    [
        ("Description de la catastrophe", "Les pluies ont détruit 120 maisons dans la vallée.", "Résumé de la réponse"),
        ("Descripción del desastre", "Las lluvias destruyeron 120 viviendas en el valle.", "Resumen de la respuesta"),
    ],
)
def test_french_and_spanish(start, sentence, end):
    assert prose(report(text(start, 12, BOLD), sentence, text(end, 12, BOLD), RESPONSE)) == sentence


def test_a_report_without_a_description_says_so():
    assert report(text("Summary of response", 12, BOLD), RESPONSE).document.status == "no_section"


@pytest.mark.parametrize("kind", ["plan", "update", "final"])
@pytest.mark.parametrize("template", ["bulletin", "epoa", "go"])
def test_the_cover_and_description_of_each_template(template, kind):
    days = date(2019, 4, 19), date(2019, 4, 14)
    facts = {"affected": "18,719<super>1</super> people", "glide": "FL-2019-000031-XAA"}
    reading = read(draw(Draft(template, "MDRXA001", "Exampleland: Floods", kind, *days, [OPENING, CLOSING], **facts)))
    document = reading.document
    assert (document.template, document.kind, document.glide) == (template, kind, facts["glide"])
    assert (document.published, prose(reading)) == (days[0], f"{OPENING} {CLOSING}")
    if template != "bulletin":
        assert document.disaster_date == days[1]
        assert [(figure.origin, figure.value) for figure in reading.figures] == [("cover", 18_719)]


@pytest.mark.parametrize(
    ("cover", "affected"),
    [
        ("Total number of people affected | 12,400 | Number of people to be assisted | 3,000", [12_400]),
        ("Number of affected people: 12,400 | Number of people targeted: 3,000", [12_400]),
        ("Number of people affected: 12,400 | Households to be assisted: 300 households", [12_400]),
        ("Overall number of people affected: 12,400 | Funding (CHF): 90,000", [12_400]),
        ("Number of people affected: TBC | Volunteers: 90", []),
        ("Number of people affected: | Volunteers: 90", []),
    ],
)
def test_a_value_on_the_cover_ends_with_its_cell(cover, affected):
    reading = report(table(cover, width=440), text("Description of the disaster", 12, BOLD), OPENING)
    assert [(figure.subject, figure.value) for figure in reading.figures] == [("people", value) for value in affected]
