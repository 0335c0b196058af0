import pytest
from prefect import get_client

from tests.support.lakes import command, run
from tests.support.reports import one_page, pdf

pytestmark = pytest.mark.usefixtures("prefect")


def test_a_good_run_leaves_an_artifact_and_a_new_template_calls_the_webhook(go, lake, webhook):
    for number in range(12):
        go.add_document(f"MDRXA{number:03}", pdf(f"The floods killed {number} people."))
    run(go, lake)
    assert webhook == []
    with get_client(sync_client=True) as client:
        summaries = [artifact.data for artifact in client.read_artifacts()]
    (record,) = lake.runs.iterdir()
    (summary,) = [summary for summary in summaries if f"{record.stem}: done" in summary]
    assert "listed 12, downloaded 12, read 12, parsed 12, failed 0" in summary

    for night in (1, 2, 3):  # one report a night
        assert webhook == []
        go.add_document(
            f"MDRXB00{night}", one_page("What happened is told in a new way."), published=f"2020-01-0{night}"
        )
        run(go, lake)
    assert [alert["alert"] for alert in webhook] == ["suspicious"]
    assert "3 of the last 10 reports are no_section, against 0% before" in webhook[0]["text"]
    assert "new template" in command("status", "--lake", lake.root).stdout


def test_an_empty_list_and_a_failure_call_the_webhook(go, lake, webhook):
    assert run(go, lake).exit_code == 0
    go.failures["/api/v2/appeal/"] = [403] * 3
    assert run(go, lake).exit_code == 1
    with lake.locked():
        assert run(go, lake).exit_code == 1
    assert [alert["alert"] for alert in webhook] == ["suspicious", "failed", "failed"]
    for alert, words in zip(webhook, ["GO listed no report", "403 Forbidden", "another run"], strict=True):
        assert words in alert["text"]


def test_a_webhook_that_fails_is_a_warning_that_keeps_its_address_secret(go, lake, closed_api_url, monkeypatch):
    monkeypatch.setenv("IMPACTLAKE_WEBHOOK_URL", f"{closed_api_url}secret-path")
    result = run(go, lake)
    assert result.exit_code == 0
    told = result.stderr + command("status", "--lake", lake.root).stdout
    assert told.count("the call to IMPACTLAKE_WEBHOOK_URL failed (ConnectionError)") == 2
    assert "secret-path" not in told
