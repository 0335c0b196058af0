import json
import random
from collections import Counter

import pytest

from tasks.learn.experiments.classifiers import baselines
from tasks.learn.experiments.corpus import Corpus, Example, read_corpus, simplified
from tasks.learn.experiments.curves import Point
from tasks.learn.experiments.summary import summarise
from tasks.learn.labelled import label_rows
from tests.support.lakes import command
from tests.support.teaching import csv_rows


def records(count):
    """Labelled by a rule that a few sentences can teach."""
    english = [row for row in label_rows("written") if row["split"] == "train" and row["language"] == "en"]
    random.Random(0).shuffle(english)
    classes = ([row["text"] for row in english if (" people " in row["text"]) == impact] for impact in (True, False))
    texts = [text for pair in zip(*classes, strict=False) for text in pair][:count]
    return [{"text": text, "impact": n % 2 == 0, "operation": f"A{n // 10}"} for n, text in enumerate(texts)]


def write(folder, lines):
    path = folder / "labels.jsonl"
    path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    return path


def plots(folder):
    return {path.stem for path in folder.glob("*.png") if path.read_bytes().startswith(b"\x89PNG")}


@pytest.mark.usefixtures("prefect")
def test_the_comparison_has_a_row_a_setting(tmp_path):
    result = command("experiment", "classifiers", "--labels", write(tmp_path, records(40)), "--out", tmp_path / "out")
    assert result.exit_code == 0
    results = csv_rows(tmp_path / "out" / "results.csv")
    assert Counter(row["stage"] for row in results) == {"baseline": 4, "comparison": 64, "refinement": 10}
    assert len({tuple(row.values())[1:7] for row in results}) == 78
    for row in results:
        precision, recall, f1 = (float(row[name]) for name in ("precision", "recall", "f1"))
        assert f1 == pytest.approx(2 * precision * recall / (precision + recall or 1), abs=1e-3)
    assert {(row["train_sentences"], row["validation_sentences"]) for row in results[4:]} == {("30", "10")}
    assert plots(tmp_path / "out") == {"precision_recall", "features", "refinements"}


@pytest.mark.usefixtures("prefect")
def test_the_curves_start_alike_and_end_with_the_full_model(tmp_path):
    labels = write(tmp_path, records(200))
    assert command("experiment", "sampling", "--labels", labels, "--out", tmp_path, "--seeds", 1).exit_code == 0
    curves = {}
    for row in csv_rows(tmp_path / "results.csv"):
        curves.setdefault(row["strategy"], []).append(
            (int(row["labels"]), float(row["impact_share"]), float(row["f1"]))
        )
    assert list(curves) == [row["strategy"] for row in csv_rows(tmp_path / "summary.csv")]
    assert len(curves) == 7
    [(labelled, _, full_f1)] = {curve[-1] for curve in curves.values()}
    assert labelled == 180
    assert full_f1 > 0.9
    assert curves["random"][0] == curves["uncertainty"][0] == curves["relevance"][0]
    assert curves["relevance"][3][1] > curves["random"][3][1]
    assert all(size % 10 == 0 for size, _, _ in curves["by operation"])
    assert plots(tmp_path) == {"operations", "strategies", "self_training", "paths"}


def test_the_latest_operations_validate_and_the_oldest_copy_stays(tmp_path):
    latest = {"operation": "new", "date": "3 May 2024"}
    lines = [
        {"text": "Floods hit approx. 1,500 HH in the centre of Sorel district.", "impact": "YES", **latest},
        {"text": "The bridges were damaged.", "impact": 1, **latest},
        {"text": "Volunteers met.", "impact": 0, **latest},
        {
            "text": "Floods hit approximately 2300 households in the center of Tarvo district",
            "impact": 1,
            "operation": 7,
        },
        {"text": "A bridge is damaged.", "impact": 1, "operation": 7, "date": "2020-01-01"},
        {"text": "Crops were lost.", "impact": 1, **latest},
    ]
    corpus = read_corpus(write(tmp_path, lines + records(40)), 0.05)
    assert " ".join(corpus.train[-2].words) == "floods hit approximately 0000 households in the center of loc"
    assert [example.text[:5] for example in corpus.validation] == ["The b", "Volun", "Crops"]
    assert [example.words for example in simplified(corpus, True, True).validation] == [
        ("volunt", "met"),
        ("crop", "lost"),
    ]


def test_the_four_lists_of_trigger_words():
    texts = {
        "Two died, five injured.": True,
        "Crops failed.": True,
        "Many were affected.": True,
        "Affected areas.": False,
    }
    results = baselines(Corpus([], [Example(text, impact, "A", None) for text, impact in texts.items()]))
    assert [(r.precision, round(r.recall * 3)) for r in results] == [(3 / 4, 3), (1, 2), (2 / 3, 2), (1, 1)]


def test_the_summary_reads_the_mean_curve_and_not_the_luckiest_seed():
    f1s = {0: [0.9, 0.9, 0.9], 1: [0.5, 0.89, 0.9]}
    points = [
        Point("random", seed, step, labels, 0.5, 0, 0, f1s[seed][step])
        for seed in f1s
        for step, labels in enumerate((20, 60, 100))
    ]
    [summary] = summarise(points, 0.9, 20)
    assert (summary.f1_at_20_percent, summary.labels_needed, summary.share_needed) == (0.7, 60, 0.6)
    assert summary.labels_to_equal == 60


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (records(12), "has 12 labelled sentences; an experiment takes 40"),
        ([row | {"impact": False} for row in records(40)], "is labelled 'impact'; both classes need"),
        ([row | {"operation": "A"} for row in records(40)], "has one operation"),
        ([row | {"text": f"{n} people died."} for n, row in enumerate(records(40))], "distinct sentences"),
        ([*records(2), "text,impact"], "line 3: it is not valid JSON"),
        ([{"text": "It rained.", "operation": "A"}], "line 1: it has no 'impact'"),
        ([records(1)[0] | {"date": "01/02/2020"}], "could be day first or month first"),
    ],
)
def test_labels_that_cannot_be_used_get_one_line(tmp_path, lines, message):
    result = command("experiment", "sampling", "--labels", write(tmp_path, lines), "--out", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("\n"), (tmp_path / "out").exists()) == (1, 1, False)
    assert message in result.stderr
