import json

import pytest

from tasks.learn.evaluate import OURS, evaluate
from tasks.learn.labelled import label_rows
from tests.support.lakes import command
from tests.support.shared import ROOT, SHARED, needs_shared

# The scores that were reached, less a little for other machines' rounding. Raise them with the scores.
REAL_FLOORS = {
    ("impact sentences", "all"): 0.90,
    ("prose figures", "all"): 0.916,
    ("event totals", "all"): 0.81,
    ("start month", "all"): 0.87,
    ("hit areas", "all"): 0.879,
    ("ROUGE's figures", "development"): 0.708,
    ("event totals", "development"): 0.86,
    ("start month", "development"): 0.918,
    ("hit areas", "development"): 0.933,
    ("description text", "development"): 0.995,
    ("table figures", "development"): 0.98,
}
CALIBRATION_CEILINGS = {"probability": 0.02, "confidence": 0.03}
WRITTEN_FLOORS = {("impact sentences", "all"): 0.95, ("prose figures", "all"): 0.86}


def under(floors, scores):
    return {name: scores[name] for name, floor in floors.items() if scores[name] < floor}


@needs_shared
def test_no_score_on_real_text_falls_back():
    result = command("evaluate", "--data", SHARED / "data", "--format", "jsonl")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    scores = {(row["measure"], row["part"]): row["f1"]["value"] for row in rows if row.get("method") == OURS}
    assert under(REAL_FLOORS, scores) == {}
    errors = {row["part"]: row["error"]["value"] for row in rows if "error" in row}
    assert {name: errors[name] for name, most in CALIBRATION_CEILINGS.items() if errors[name] > most} == {}


def test_no_score_on_written_text_falls_back():
    scores = {(row.measure, row.part): row.f1.value for row in evaluate(None).accuracies if row.method == OURS}
    assert under(WRITTEN_FLOORS, scores) == {}


def test_without_the_real_texts_it_says_so(monkeypatch):
    monkeypatch.setattr("tasks.learn.labelled.default_data_folder", lambda: None)
    printed = command("evaluate").stdout
    assert "written sentences that were kept from training" in printed
    assert all(method in printed for method in ("thesis SVM", "trigger words", "regex"))


def test_a_folder_without_the_labelled_texts_is_named(tmp_path):
    result = command("evaluate", "--data", tmp_path)
    assert result.exit_code == 1 and f"{tmp_path} lacks" in result.stderr


@pytest.mark.parametrize("name", ["sentences", "events"])
def test_no_set_aside_text_is_trained_on(name):
    rows = [row for labels in ("sentences", "reviewed", "places") for row in label_rows(labels)]
    used = {row["source"] for row in rows if row["split"] != "test"}
    set_aside = {row["source"] for row in label_rows(name) if row["split"] == "test"}
    assert set_aside and not set_aside & used


def test_every_set_aside_event_has_a_second_label():
    set_aside = [row["source"] for row in label_rows("events") if row["split"] == "test"]
    assert [row["source"] for row in label_rows("second_events")] == set_aside


def test_the_weights_fit_in_15_megabytes():
    files = [ROOT / "tasks/extract/network.npz", ROOT / "tasks/classify/tally.npz", ROOT / "tasks/classify/model.json"]
    assert sum(path.stat().st_size for path in files) < 15_000_000
