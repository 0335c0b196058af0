from dataclasses import replace
from datetime import date

import pytest
from playwright.sync_api import expect

from tasks.lake import Lake
from tests.support.lakes import fill
from tests.support.reports import reading


def event(code, text, name, iso3, hazard, start):
    read = reading(text, code)
    facts = {"cover_title": name, "iso3": iso3, "hazard": hazard, "disaster_date": start}
    return replace(read, document=replace(read.document, **facts))


@pytest.fixture(scope="module")
def address(tmp_path_factory, write_page):
    lake = Lake(tmp_path_factory.mktemp("overview") / "lake")
    named = [
        event("A", "The floods killed 120 people.", "Ségou floods", "MLI", "flood", date(2019, 1, 1)),
        event("B", "The floods killed 9 people.", "River floods", "SOM", "flood", date(2021, 5, 2)),
        event("C", "No deaths were reported.", "Storm", "SOM", "cyclone", date(2021, 8, 3)),
        event("D", "Hundreds of houses were destroyed.", "Tremor", "MLI", "earthquake", date(2018, 2, 4)),
    ]
    fill(lake, named, [event(f"Z{n:02}", "It was dry.", None, "KEN", "drought", None) for n in range(50)])
    return write_page(lake)


def names(page):
    return page.locator("#events a").all_inner_texts()


def bars(page, facet):
    return page.locator(f"#{facet} button").evaluate_all("bars => bars.map(bar => bar.ariaLabel)")


def test_blank_is_not_zero_and_the_sample_is_explained(page, address):
    page.goto(address)
    expect(page.locator(".notice")).to_contain_text("funding-selected sample")
    expect(page.locator(".notice")).to_contain_text("Blank means not reported")
    cells = [row.locator("td").all_inner_texts()[1:] for row in page.locator("#events tbody tr").all()[:4]]
    assert cells == [
        ["Somalia", "Cyclone", "3 Aug 2021", "0", "", "", "", "", ""],
        ["Somalia", "Flood", "2 May 2021", "9", "", "", "", "", ""],
        ["Mali", "Flood", "1 Jan 2019", "120", "", "", "", "", ""],
        ["Mali", "Earthquake", "4 Feb 2018", "", "", "", "", "", "200–999"],
    ]


def test_charts_count_and_filter_each_other_and_the_address_keeps_the_choice(page, address):
    page.goto(address)
    years = ["2018: 1 event", "2019: 1 event", "2020: 0 events", "2021: 2 events", "No date: 50 events"]
    assert bars(page, "year") == years
    page.get_by_label("Somalia: 2 events").click()
    assert bars(page, "hazard") == ["Cyclone: 1 event", "Flood: 1 event"]
    page.get_by_label("Flood: 1 event").click()
    page.reload()
    assert names(page) == ["River floods"]
    expect(page.get_by_role("status")).to_have_text("1 of 54 events")
    page.get_by_label("Remove filter: Somalia").click()
    assert names(page) == ["River floods", "Ségou floods"]


def test_search_ignores_case_and_accents_and_matches_from_a_words_start(page, address):
    page.goto(address)
    found = {"SEGOU": ["Ségou floods"], "mali": ["Ségou floods", "Tremor"], "flo 2021": ["River floods"], "(xyz": []}
    for words, expected in found.items():
        page.get_by_label("Search events").fill(words)
        assert names(page) == expected
    expect(page.get_by_text("No event matches")).to_be_visible()


def test_numbers_sort_as_numbers_with_the_unreported_last_and_pages_turn(page, address):
    page.goto(f"{address}#sort=nonsense&page=-3")
    for expected in (["Ségou floods", "River floods", "Storm"], ["Storm", "River floods", "Ségou floods"]):
        page.get_by_role("button", name="People dead").click()
        assert names(page)[:3] == expected
    page.get_by_role("button", name="Next").click()
    assert names(page) == ["Z46", "Z47", "Z48", "Z49"]


def test_by_keyboard_to_an_event_and_back_to_the_same_place(page, address):
    page.goto(address)
    # The search, the years, one year on, choose it; then past two charts and ten headers.
    for key in ["Tab", "Tab", "ArrowRight", "Space", *["Tab"] * 13, "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Ségou floods")).to_be_focused()
    assert page.url == f"{address}#event=A"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Ségou floods")).to_be_focused()
    assert names(page) == ["Ségou floods"]


@pytest.mark.parametrize(("fragment", "shown"), [("", "#events"), ("#event=A", "#quotes")])
def test_it_fits_a_phone(page, address, fragment, shown):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(address + fragment)
    expect(page.locator(shown)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_unknown_event_is_said_to_be_so(page, address):
    page.goto(f"{address}#event=NOPE")
    expect(page.get_by_role("heading")).to_have_text("This page has no event NOPE")


def test_an_empty_lake_says_how_to_fill_it(page, lake, write_page):
    fill(lake)
    page.goto(write_page(lake))
    expect(page.get_by_text("This lake has no events yet")).to_be_visible()
    expect(page.get_by_label("Search events")).to_be_hidden()
