import hashlib
import random
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tasks.crawl.raw_store import store
from tasks.export.publish import publish
from tasks.lake import Lake
from tasks.load.database import working_database
from tasks.load.inputs import load_inputs
from tasks.load.models import build_models
from tasks.reading import read_report
from tasks.records import Correction, Report, Source
from tests.support.lakes import fill
from tests.support.reports import pdf, reading

MARKUP = "</script><!--<b id=made>$script &amp;"
PCODES = "Location,Admin Level,P-Code,Name,Parent P-Code\nKEN,1,KE01,Mockford,KEN\nKEN,1,KE02,Sampleton,KEN\n"


def from_pdf(lake, code, url):
    data = pdf("The floods killed 31 people.", code=code)
    report = Report(Source(code, code, f"{code}.pdf", url=url, sha256=hashlib.sha256(data).hexdigest()), data)
    store(lake, report)
    return read_report(report)


def with_figures(read, *changes):
    figures = [
        replace(read.figures[0], figure_id=f"{read.figures[0].figure_id}{n}", **c) for n, c in enumerate(changes)
    ]
    return replace(read, figures=figures)


def described(read, **facts):
    return replace(read, document=replace(read.document, **facts))


def random_spans():
    """Quotes of awkward characters, each with figures that may touch, nest or overlap."""
    chance = random.Random(7)
    for number in range(40):
        quote = f"{number:02}" + "".join(chance.choices("a1 <>&\"'\\é\u0301\u2028🌊𝟛中", k=20))
        for _ in range(chance.randint(1, 4)):
            start, end = sorted(chance.sample(range(len(quote) + 1), 2))
            yield {"quote": quote, "char_start": start, "char_end": end}


@pytest.fixture(scope="module")
def address(tmp_path_factory, write_page):
    lake = Lake(tmp_path_factory.mktemp("event") / "my lake #1")
    lake.pcodes.parent.mkdir(parents=True)
    lake.pcodes.write_text(PCODES)
    tolls = [("plan", 1, 12), ("update", 2, 40), ("final", 3, 31)]
    in_places = "The floods hit Mockford and Sampleton provinces. In Mockford province, 7 people were killed."
    fill(
        lake,
        [reading(f"The floods killed {n} people.", "TOLL", kind, f"2019-05-0{day}") for kind, day, n in tolls],
        [
            with_figures(
                reading("The floods killed 50 people.", "ODD"),
                {},
                {"origin": "cover", "value": 55},
                {"effect": "affected", "value": 20},
                {"effect": "missing", "status": "forecast"},
            ),
            described(reading(in_places, "AREAS"), iso3="KEN"),
            described(reading(f"{MARKUP} 🌊 The floods killed 3 people.", "TEXT"), cover_title=MARKUP),
            with_figures(reading("The floods killed 1 person.", "SPANS"), *random_spans()),
            reading(" ", "BLANK"),
            from_pdf(lake, "WEB", "https://reports.example/a.pdf?id=1#top"),
            from_pdf(lake, "ADDED", None),
            from_pdf(lake, "SCHEME", "javascript:void(0)"),
        ],
    )
    return write_page(lake)


@pytest.fixture
def show(page, address):
    def texts(code, selector):
        page.goto(f"{address}#event={code}")
        expect(page.locator("dl")).to_contain_text(code)
        return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]

    return texts


def test_a_toll_that_rises_and_falls_leads_to_its_words(page, show):
    assert show("TOLL", "#chosen td")[:4] == [
        "People dead",
        "31",
        "The latest total that a report states",
        "The whole event",
    ]
    assert show("TOLL", "#history li") == [
        "Plan, 1 May 2019 12",
        "Update, 2 May 2019 40",
        "Final report, 3 May 2019 chosen 31",
    ]
    assert show("TOLL", "blockquote mark.chosen") == ["31 people"]
    page.get_by_role("button", name="40", exact=True).click()
    expect(page.locator(".quote:focus blockquote")).to_have_text("The floods killed 40 people.")


def test_flags_conflicts_and_forecasts_are_in_plain_words(show):
    assert show("ODD", "#chosen .warning") == ["More dead than affected"]
    assert show("ODD", "#conflicts td.number") == ["55", "50", ""]
    assert "people missing a forecast: not counted" in show("ODD", "#quotes")[0]


def test_areas_are_listed_with_or_without_a_number(show):
    assert show("AREAS", ".areas > li") == ["Mockford Admin 1 · KE01 7 people dead", "Sampleton Admin 1 · KE02"]
    assert show("AREAS", "#chosen td")[3] == "Only a part: a lower bound"


def test_corrections_are_shown_with_their_reasons(page, lake, write_page):
    fill(lake, [reading("The floods killed about 50 people and injured 9 people.")])
    corrections = [
        Correction(2, "MDRXA001", "people", "dead", "count", "override", 50, 5, "A misprint"),
        Correction(3, "MDRXA001", "people", "injured", "count", "reject", 9, None, "Another flood"),
        Correction(4, "MDRXA001", "people", "missing", "count", "override", None, 2, "From the ministry"),
    ]
    with working_database(lake) as database:
        load_inputs(database, [], corrections)
        publish(database, lake, build_models(database), "corrected")
    page.goto(f"{write_page(lake)}#event=MDRXA001")
    expect(page.locator("#chosen strong")).to_have_text(["5", "2"])
    expect(page.locator("#corrections td:last-child")).to_have_text([c.reason for c in corrections])
    expect(page.locator("#quotes .warning")).to_have_text(["corrected", "rejected"])


def test_an_unread_report_says_why(show):
    assert show("BLANK", ".report p") == ["Not read: the text is empty."]


def test_a_reports_text_stays_text(page, show):
    assert show("TEXT", "#event h1") == [MARKUP]
    assert show("TEXT", "blockquote mark") == ["3 people"]
    assert page.locator("#made").count() == 0


def test_exactly_the_code_points_of_each_figure_are_marked(page, show):
    expected = {}
    for span in random_spans():
        expected.setdefault(span["quote"], set()).update(range(span["char_start"], span["char_end"]))
    show("SPANS", "h1")
    marked = {}
    for pieces in page.locator("blockquote").evaluate_all(
        "quotes => quotes.map(quote => [...quote.childNodes].map(node => [node.textContent, node.nodeName]))"
    ):
        nodes = [node for text, node in pieces for _ in text]
        marked["".join(text for text, _ in pieces)] = {at for at, node in enumerate(nodes) if node == "MARK"}
    assert marked == expected


def test_a_figure_links_to_its_page_on_the_web(page, show):
    assert show("WEB", ".quote a") == ["Text, page 1"]
    expect(page.locator(".quote a")).to_have_attribute("href", "https://reports.example/a.pdf?id=1#page=1")


@pytest.mark.parametrize("code", ["ADDED", "SCHEME"])
def test_without_a_web_address_it_links_to_the_lakes_copy(page, show, code):
    show(code, "h1")
    link = urlsplit(page.locator(".quote a").evaluate("link => link.href"))
    assert (link.scheme, link.fragment) == ("file", "page=1")
    assert Path(url2pathname(link.path)).read_bytes().startswith(b"%PDF")
