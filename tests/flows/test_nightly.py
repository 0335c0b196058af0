import os

import pytest

from tasks.history import last_runs
from tests.support.lakes import all_rows, command, correct, fill, process, rows, run
from tests.support.reports import one_page, pdf, reading

pytestmark = pytest.mark.usefixtures("prefect")
PLAN = pdf("The floods killed 12 people and destroyed 40 houses.")
FINAL = pdf("The floods killed 17 people.", kind="final")


def test_bad_files_are_recorded_with_their_cause_and_the_run_goes_on(go, lake):
    files = {
        "MDRXA001": (PLAN, "parsed", ""),
        "MDRXA002": (PLAN[:400] + b"%%EOF", "failed", "corrupt"),
        "MDRXA003": (pdf("Two people died.", encrypt="secret"), "failed", "encrypted"),
        "MDRXA004": (one_page(""), "no_text", "no text"),
        "MDRXA005": (b"<html>Maintenance</html>", "failed", "not a PDF"),
        "MDRXA006": (one_page("A list of the contributions that were received this year."), "no_section", "heading"),
    }
    for code, (data, _, _) in files.items():
        go.add_document(code, data)
    result = run(go, lake)
    assert result.exit_code == 0
    assert "1 parsed" in result.stdout
    recorded = rows(lake, "select appeal_code, status, coalesce(error, '') from documents order by 1")
    assert [row[:2] for row in recorded] == [(code, status) for code, (_, status, _) in files.items()]
    assert all(files[code][2] in cause for code, _, cause in recorded), recorded
    assert "encrypted" in command("status", "--lake", lake.root).stdout


def test_a_failed_download_is_tried_again_by_the_next_run(go, lake):
    go.add_document("MDRXA001", PLAN)
    late = go.add_document("MDRXA001", FINAL, "DREF Operation Final Report", "2019-11-04")
    go.failures[late] = [404]
    toll = "select people_dead, houses_destroyed from event_impacts"
    run(go, lake)
    assert rows(lake, toll) == [(12, 40)]
    go.requests.clear()
    run(go, lake)
    assert go.downloads == [late]
    assert rows(lake, toll) == [(17, 40)]
    assert rows(lake, "select kind, status from documents") == [("plan", "parsed"), ("final", "parsed")]


def test_limit_fetches_the_newest_that_the_lake_lacks(go, lake):
    paths = [go.add_document(f"MDRXA00{day}", PLAN, published=f"2019-04-0{day}") for day in (1, 2, 3)]
    run(go, lake, "--limit", 1)
    run(go, lake, "--limit", 1)
    assert go.downloads == [paths[2], paths[1]]


def test_prefect_retries_a_listing_that_failed(go, lake):
    go.add_document("MDRXA001", PLAN)
    go.failures["/api/v2/appeal/"] = [404]  # a status that the HTTP session does not retry
    assert run(go, lake).exit_code == 0
    assert rows(lake, "select status from documents") == [("parsed",)]


def test_an_unreachable_api_is_one_line_and_leaves_the_release_alone(lake, closed_api_url):
    fill(lake, [reading("Four people died.")])
    before = lake.current.resolve(), all_rows(lake)
    result = process("run", "--lake", lake.root, env=os.environ | {"IMPACTLAKE_API_URL": closed_api_url})
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"Error: cannot list reports from {closed_api_url}: the connection failed or timed out\n"
    assert (lake.current.resolve(), all_rows(lake)) == before
    assert "cannot list reports" in command("status", "--lake", lake.root).stdout


def test_gos_own_counts_stay_apart_and_outlast_a_failure(go, lake):
    go.add_appeal("MDRXA001", event=70)
    go.add_document("MDRXA001", PLAN)
    go.add_field_report(70, num_dead=8, num_injured=30)
    go.add_dref_stage("MDRXA001", 900)
    compared = "select effect, report_value, go_value, ratio from go_comparison"
    expected = [("affected", None, 900, None), ("dead", 12, 8, 1.5), ("injured", None, 30, None)]
    assert run(go, lake).stderr == ""
    assert rows(lake, compared) == expected
    assert rows(lake, "select go_event_id, people_dead, people_injured from event_impacts") == [(70, 12, None)]
    assert "Nothing changed" in run(go, lake).stdout

    go.failures = {"/api/v2/field-report/": [404], "/api/v2/dref3/": [401]}
    go.add_document("MDRXA002", FINAL)
    result = run(go, lake)
    assert result.exit_code == 0
    assert result.stderr == (
        "Warning: cannot list all of GO's own counts (field_report: the server answered 404 Not Found;"
        " dref3: the server answered 401 Unauthorized); the lake keeps those that it has\n"
    )
    assert rows(lake, compared) == expected
    assert rows(lake, "select count(*) from events") == [(2,)]


def test_a_quiet_night_builds_nothing_but_a_correction_is_news(go, lake):
    go.add_document("MDRXA001", pdf("The floods killed 12 people."))
    run(go, lake)
    run(go, lake)
    assert "publish" not in last_runs(lake, 1)[0]["stage_seconds"]
    correct(lake, "MDRXA001,people,dead,,override,12,13,recount", "MDRXA999,people,dead,,override,,1,too early")
    changed, quiet = run(go, lake), run(go, lake)
    assert rows(lake, "select people_dead from event_impacts") == [(13,)]
    assert "line 3 is not applied" in changed.stderr and quiet.stderr == changed.stderr
    lake.corrections.unlink()
    assert "is missing, but the published tables have corrections" in run(go, lake).stderr
