import threading
import time
from datetime import timedelta

import pytest

from tasks import backoff
from tasks.crawl import http
from tests.support.go_stand_in import GoStandIn, respond
from tests.support.lakes import command, rows, run
from tests.support.reports import pdf

pytestmark = pytest.mark.usefixtures("prefect")
PLAN = pdf("The floods killed 12 people.")
TOKEN = "0123secret4567"


def drip(request):
    respond(request, 200, Content_Length=None)
    while True:
        request.wfile.write(b" ")
        time.sleep(0.1)


def test_each_fault_costs_one_document_and_the_next_run_has_it(go, lake, monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", (10, 2))
    monkeypatch.setattr(http, "MAX_DOWNLOAD_SECONDS", 3)
    monkeypatch.setattr(http, "MAX_FILE_BYTES", 1_000_000)
    faults = [
        (lambda request: threading.Event().wait(10), "timed out"),
        (drip, "in time"),
        (lambda request: respond(request, 429, Retry_After="0"), "429"),
        (lambda request: respond(request, 404), "404"),
        (lambda request: respond(request, 503), "503"),
        (lambda request: respond(request, 304), "not a PDF"),
        (lambda request: respond(request, 200, b"<html>Maintenance</html>"), "not a PDF"),
        (lambda request: respond(request, 200, PLAN[:900], Content_Length=len(PLAN)), "cut off"),
        (lambda request: respond(request, 200, PLAN[:900], Content_Length=None), "cut off"),
        (lambda request: respond(request, 200, PLAN, Content_Encoding="gzip"), "unpacked"),
        (lambda request: respond(request, 302, Location=request.path), "loop"),
        (lambda request: respond(request, 200, Content_Length=10**12), "larger than the limit"),
        (lambda request: respond(request, 200, PLAN + bytes(2_000_000), Content_Length=None), "larger than the limit"),
    ]
    go.add_document("MDRXB001", PLAN)
    go.faults = {go.add_document(f"MDRXA{number:03}", PLAN): fault for number, (fault, _) in enumerate(faults)}
    assert run(go, lake).exit_code == 0
    *errors, sound = [error for (error,) in rows(lake, "select error from documents order by appeal_code")]
    assert [(cause, error) for (_, cause), error in zip(faults, errors, strict=True) if cause not in error] == []
    assert sound is None

    failed, go.faults, go.requests = sorted(go.faults), {}, []
    run(go, lake)
    assert sorted(go.downloads) == failed
    assert rows(lake, "select status, count(*) from documents group by all") == [("parsed", len(faults) + 1)]


def test_a_busy_server_is_asked_again_no_sooner_than_it_says(go, lake):
    asked = []

    def busy_once(request):
        asked.append(time.monotonic())
        respond(request, 200, PLAN) if asked[1:] else respond(request, 429, Retry_After="1")

    go.faults[go.add_document("MDRXA001", PLAN)] = busy_once
    run(go, lake)
    assert asked[1] - asked[0] >= 1
    assert rows(lake, "select people_dead from event_impacts") == [(12,)]


def test_a_lasting_failure_is_tried_less_and_less_often(go, lake, monkeypatch):
    go.failures[go.add_document("MDRXA001", PLAN)] = [404] * 99
    start, tried = backoff.now(), []
    for day in (0, 1, 2, 3, 4, 7, 8):
        for module in ("tasks.backoff", "tasks.crawl.raw_store"):
            monkeypatch.setattr(f"{module}.now", lambda day=day: start + timedelta(days=day))
        go.requests.clear()
        run(go, lake)
        tried += [day] * len(go.downloads)
    assert tried == [0, 1, 2, 4, 8]
    go.requests.clear()
    run(go, lake, "--appeal", "MDRXA001")
    assert len(go.downloads) == 1


def test_a_broken_part_of_the_api_costs_only_its_documents(go, lake):
    for number in range(1, 5):
        go.add_document(f"MDRXA00{number}", PLAN)
    go.broken_ids.add(go.appeals[0]["id"])
    sound = go.documents[1]["created_at"]
    go.documents[1]["created_at"] = {"day": 1}
    assert run(go, lake).stderr.splitlines() == [
        "Warning: cannot list the documents of MDRXA001: the answer is not JSON",
        "Warning: skipped 1 of GO's rows for an unusable field such as 'created_at'",
    ]
    assert rows(lake, "select appeal_code from documents") == [("MDRXA003",), ("MDRXA004",)]
    go.broken_ids.clear()
    go.documents[1]["created_at"] = sound
    run(go, lake)
    assert rows(lake, "select count(*) from documents") == [(4,)]


def test_neither_a_download_nor_the_token_goes_to_another_server(go, lake, monkeypatch):
    monkeypatch.setenv("IMPACTLAKE_API_TOKEN", TOKEN)
    with GoStandIn() as other:
        elsewhere = other.origin + other.add_document("MDRXA009", PLAN)
        go.add_document("MDRXA001", PLAN, document_url=elsewhere)
        go.add_document("MDRXA002", PLAN, document_url=elsewhere.replace("127.0.0.1", "localhost"))
        go.faults[go.add_document("MDRXA003", PLAN)] = lambda request: respond(request, 302, Location=elsewhere)
        go.faults["/api/v2/dref3/"] = lambda request: respond(request, 302, Location=other.listing_url + "?page=0")
        output = run(go, lake).output
        assert other.requests == []
        assert rows(lake, "select count(*) from documents where error like '%not one of IFRC%'") == [(3,)]
        output += run(go, lake, "--listing-url", other.listing_url).output
    assert {token for _, token in other.tokens} == {None}
    assert {(path.startswith("/api/v2/"), token) for path, token in go.tokens} == {
        (True, f"Token {TOKEN}"),
        (False, None),
    }
    monkeypatch.setenv("IMPACTLAKE_API_TOKEN", f"{TOKEN}\nand more")
    output += run(go, lake).output + command("run", "--api-url", go.api_url.replace("//", f"//me:{TOKEN}@")).output
    assert "IMPACTLAKE_API_TOKEN holds a line break" in output
    assert TOKEN not in output
    assert not [path for path in lake.root.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
