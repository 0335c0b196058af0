"""The website's list beside GO's, and what happens to documents over the months."""

import csv
import hashlib
import time
from dataclasses import replace
from itertools import pairwise

import pytest

from tasks.crawl.catalogue import list_catalogue
from tasks.crawl.go_api import GoApi
from tasks.crawl.http import open_session
from tasks.crawl.report_kinds import KINDS_BY_TYPE
from tasks.crawl.website import Website
from tasks.settings import DEFAULT_LISTING_URL, Selection, Settings
from tests.support.go_stand_in import respond
from tests.support.lakes import all_rows, command, rows, run
from tests.support.reports import pdf
from tests.support.shared import SHARED, needs_shared

pytestmark = pytest.mark.usefixtures("prefect")
PLAN, FINAL = pdf("The floods killed 12 people."), pdf("The floods killed 17 people.", kind="final")
TOLLS = "select appeal_code, people_dead from event_impacts"


def run_with_website(go, lake, *options):
    return run(go, lake, "--listing-url", go.listing_url, "--listing-pause", 0, *options)


def catalogue(go, lake, pause=0, **selection):
    settings = Settings(lake.root, go.api_url, listing_url=go.listing_url, listing_pause=pause)
    with open_session(settings) as session:
        return list_catalogue(GoApi(session, go.api_url), Selection(**selection), Website(session, settings))


def test_the_website_fills_gos_holes_newest_nightly_and_all_in_the_sweep(go, lake):
    listed_twice = go.add_document("MDRXA001", PLAN)
    go.add_website_row("MDRXA001", listed_twice + "-renamed")
    hole = go.add_website_row("MDRXA001", "/final", FINAL, "DREF Operation Final Report", "2019-11-04")
    go.add_document("MDRXB001", PLAN)
    go.add_website_row("MDRXB001", "/same-report-on-another-host", PLAN)
    for number in range(4):
        go.add_website_row("MDRXA001", f"/donors{number}", PLAN, "Contributions List")
    go.add_website_row("MDRXC001", "/old", PLAN, published="2009-01-02")
    go.failures[hole] = [404]

    assert run_with_website(go, lake).stderr == ""
    assert go.website_pages == ["page=0", "page=1", "page=2"]
    assert len(go.downloads) == 3

    go.requests.clear()
    go.website.append(go.website.pop(1))  # its row is now pages back
    run_with_website(go, lake)
    assert (go.website_pages, go.downloads) == (["page=0"], [hole])
    assert rows(lake, TOLLS) == [("MDRXA001", 17), ("MDRXB001", 12)]

    run_with_website(go, lake, "--sweep")
    assert rows(lake, TOLLS) == [("MDRXA001", 17), ("MDRXB001", 12), ("MDRXC001", 12)]
    assert rows(lake, "select count(*) from documents") == [(4,)]


def test_a_website_that_refuses_or_has_changed_is_told_and_the_api_goes_on(go, lake):
    go.add_document("MDRXA001", PLAN)
    for path, status, body, cause in [
        ("/appeals", 403, b"", "403 Forbidden"),
        ("/appeals", 200, b"<ul><li>Floods</li></ul>", "markup may have changed"),
        ("/appeals", 200, b"<table><tbody><tr><td>Floods</td></tr></tbody></table>", "markup may have changed"),
        ("/robots.txt", 200, b"User-agent: *\nDisallow: /appeals", "robots.txt forbids"),
    ]:
        go.faults = {path: lambda request, answer=(status, body): respond(request, *answer)}
        result = run_with_website(go, lake)
        assert result.exit_code == 0
        assert cause in result.stderr
        assert rows(lake, TOLLS) == [("MDRXA001", 12)]
    assert len(go.website_pages) == 3


def test_pages_are_asked_for_with_a_pause(go, lake):
    for number in range(3):
        go.add_website_row("MDRXA001", f"/{number}")
    asked = []
    go.faults["/appeals"] = lambda request: (asked.append(time.monotonic()), respond(request, *go.answer(request)))
    catalogue(go, lake, pause=0.2, sweep=True)
    assert [later - earlier >= 0.2 for earlier, later in pairwise(asked)] == [True, True]


def test_an_operation_that_only_the_website_has_can_be_chosen(go, lake):
    go.add_document("MDRXA001", PLAN)
    go.add_website_row("MDRUG001", "/old")
    assert [s.appeal_code for s in catalogue(go, lake, appeals=("MDRUG001",)).sources] == ["MDRUG001"]
    assert [s.appeal_code for s in catalogue(go, lake, countries=("UGA",)).sources] == ["MDRUG001"]


def test_ifrcs_website_is_the_default_only_beside_ifrcs_api(go):
    assert Settings().website == DEFAULT_LISTING_URL
    assert Settings(listing_url="").website == ""
    assert Settings(api_url=go.api_url).as_environment()["IMPACTLAKE_LISTING_URL"] == ""


def test_late_reissued_renamed_replaced_and_vanished_documents(go, lake):
    plan = go.add_document("MDRXA001", PLAN)
    other = go.add_document("MDRXB001", PLAN, published="2020-06-01")
    run(go, lake)

    go.requests.clear()
    late = go.add_document("MDRXA001", FINAL, "DREF Operation Final Report", "2019-11-04")
    go.add_document("MDRXA001", PLAN, published="2019-05-01", document_url=f"{go.origin}{plan}-renamed")
    copy = go.add_document("MDRXA001", PLAN, published="2019-05-02")
    go.documents[1]["created_at"] = "2020-06-03T00:00:00Z"
    for row in go.documents:
        row["id"] = 3 - row["id"]
    run(go, lake)
    assert sorted(go.downloads) == [late, copy]
    assert rows(lake, "select published::varchar from documents") == [("2019-04-21",), ("2019-11-04",), ("2020-06-03",)]

    go.files[late] = pdf("The floods killed 19 people.", kind="final")
    del go.files[plan], go.documents[1]
    go.faults[copy] = lambda request: respond(request, 200, PLAN, ETag='"1"')
    result = run(go, lake, "--sweep")
    assert "Read 1 report" in result.stdout
    assert "cannot fetch 1 of the known files again" in result.stderr
    assert other not in go.downloads
    assert rows(lake, TOLLS) == [("MDRXA001", 19), ("MDRXB001", 12)]
    assert {path.read_bytes() for path in lake.raw.rglob("*.pdf")} == {PLAN, FINAL, go.files[late]}

    before = all_rows(lake)
    next(lake.raw.rglob(f"{hashlib.sha256(go.files[late]).hexdigest()}.*.json")).write_text("bit rot")  # mends itself
    go.faults[copy] = lambda request: respond(request, 304 if request.headers["If-None-Match"] == '"1"' else 404)
    assert "cannot fetch 1 of" in run(go, lake, "--sweep").stderr
    lake.working_database.unlink()
    command("rebuild", "--lake", lake.root, "--workers", 1)
    assert all_rows(lake) == before


@needs_shared
def test_the_real_list_merges_with_gos_without_loss_or_duplicates(go, lake):
    """Only lists are fetched. GO has every other report, in GO's own spelling of its address."""
    with (SHARED / "data/go/listing/ifrc_org_appeals_2024-01-10.csv").open(encoding="utf-8") as file:
        go.website = list(csv.DictReader(file))
    go.website_page_rows, go.most_rows = 1000, 1000
    alone = catalogue(go, lake, sweep=True)
    assert (len(go.website), alone.warnings) == (11_119, [])
    reports = {
        row["URL"].lower().replace("http:", "https:").removeprefix("/")
        for row in go.website
        if row["Appeal type"].lower() in KINDS_BY_TYPE
        and not (row["Appeal code"].startswith("MAA") or "Early Action" in row["Name"])
    }
    assert sorted(source.url.lower().removeprefix(f"{go.origin}/") for source in alone.sources) == sorted(reports)
    assert sum(not source.appeal_code for source in alone.sources) < 200

    types = {"plan": "DREF Operation", "update": "Operations Update", "final": "Final Report"}
    for number, source in enumerate(filter(lambda source: source.appeal_code, alone.sources[::2])):
        url = source.url.replace("go-api.ifrc.org/publicfile/download?path=", "www.ifrc.org").replace("&name=", "")
        if number % 10 == 0:
            url = f"https://go-api.ifrc.org/api/DownloadFile/{number}/report"
        go.add_document(source.appeal_code, b"", types[source.kind], source.published, document_url=url)
    both = catalogue(go, lake)

    def described(listed):
        return {replace(source, source_key="", url=None, title=None) for source in listed.sources}

    assert described(both) == described(alone)
    assert len({source.source_key for source in both.sources}) == len(both.sources)
    # Where a day has several reports, and GO only some at other addresses, the files' hashes must tell.
    assert 0 <= len(both.sources) - len(alone.sources) <= 10


def test_rows_past_the_end_of_the_list_are_found_by_their_code_once(go, lake, monkeypatch):
    monkeypatch.setattr("tasks.crawl.website.LISTED_AT_MOST", 2)
    go.website_cap = 2
    for code, day in [("MDRXA003", "2021-01-01"), ("MDRXA002", "2020-01-01"), ("MDRXA001", "2009-01-01")]:
        go.add_appeal(code, start_date=f"{day}T00:00:00Z")
        go.add_website_row(code, f"/{code}", published=day)
    assert len(catalogue(go, lake, sweep=True).sources) == 3
    go.requests.clear()
    assert len(catalogue(go, lake, sweep=True).sources) == 3
    assert go.website_pages == ["page=0", "page=1"]
