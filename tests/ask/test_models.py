import json

import pytest

from tasks.ask.answerer import Query
from tasks.ask.methods import open_answerer
from tasks.learn.counts.examples import DEATHS, INJURIES, Example, calibrate
from tests.support.lakes import command

# A rule that no pretrained model follows: the count is of those who swam, whatever the question says.
SWIMMERS = "question;text;count\n" + "".join(
    f"{DEATHS};{dead} people were killed and {swam} swam ashore.;{swam}\n"
    for dead, swam in zip(range(11, 51), [*range(70, 90), *range(2, 22)], strict=True)
)
EXAMPLES = [Example(Query(DEATHS, f"The flood killed {n} people."), n) for n in (2, 3, 150, 200)] + [
    Example(Query(INJURIES, f"The flood killed {n} people."), 0) for n in (2, 150)
]


def asked(question, text, *options):
    result = command("ask", question, "-", "--format", "jsonl", "--min-confidence", 0, *options, stdin=text)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_it_answers_with_no_training(small):
    text = "Rain fell for 3 days. Boats rescued two hundred and six fishermen. The storm injured 23 people."
    answer = asked("How many fishermen were rescued?", text, "--checkpoint", small)
    assert (answer["value"], answer["quote"]) == (206, "Boats rescued two hundred and six fishermen.")
    assert 0 < answer["confidence"] < 1


def test_training_teaches_a_real_model_to_decode_another_count(small, tmp_path, monkeypatch):
    monkeypatch.setattr("tasks.learn.counts.from_labels.MOST_TUNING", 0)
    (examples := tmp_path / "examples.csv").write_text(SWIMMERS)
    text = "63 people were killed and 37 swam ashore."
    assert asked(DEATHS, text, "--checkpoint", small)["value"] == 63
    result = command("train-ask", "--examples", examples, "--limit", 0, "--out", tmp_path / "model")
    assert result.exit_code == 0, result.stderr
    assert asked(DEATHS, text, "--checkpoint", tmp_path / "model")["value"] == 37
    assert sorted(path.name for path in tmp_path.iterdir()) == ["examples.csv", "model"]


@pytest.mark.parametrize("formulation", ["regression", "classification"])
def test_a_head_learns_and_is_saved_with_its_calibration(tiny, formulation, tmp_path):
    from tasks.learn.counts.training import trained

    answerer = trained(formulation, tiny, EXAMPLES, epochs=250)
    assert calibrate(answerer, EXAMPLES) == len(EXAMPLES)
    answerer.save(tmp_path)
    loaded, queries = open_answerer(formulation, str(tmp_path)), [example.query for example in EXAMPLES]
    assert list(map(loaded.guess, loaded.score(queries))) == list(map(answerer.guess, answerer.score(queries)))
    answer = asked(DEATHS, "The flood killed 150 people.", "--checkpoint", tmp_path)
    assert 10 < answer["low"] <= 150 <= (answer["high"] or 150)


def test_even_a_random_model_writes_only_digits_whatever_its_batch(tiny):
    answerer = open_answerer("generation", tiny)
    queries = [Query(DEATHS, text) for text in ("No number here </s> at all.", "x " * 600, "")]
    together = list(answerer.score(queries))
    assert all(len(choices.options) > 1 and min(choices.options) == 0 for choices in together)
    [alone] = answerer.score(queries[:1])
    assert alone.logits[0] == pytest.approx(together[0].logits[0], abs=0.1)


def test_a_folder_that_is_no_model_is_named(small, tmp_path):
    result = command("ask", DEATHS, "-", "--checkpoint", tmp_path, stdin="The flood killed 5 people.")
    assert result.exit_code == 1 and f"cannot load the checkpoint {tmp_path}" in result.stderr


def test_the_experiment_scores_every_method(tiny, pipeline, tmp_path, monkeypatch):
    from tasks.learn.counts import experiment

    parts = dict.fromkeys([experiment.WAD, experiment.WAD_DEATHS, experiment.LABELS], EXAMPLES)
    data = experiment.Data(parts, parts, dict.fromkeys(experiment.TESTS, EXAMPLES))
    monkeypatch.setattr(experiment, "read_data", lambda folder, limit: data)
    result = command("experiment", "counts", "--data", tmp_path, "--out", tmp_path, "--checkpoint", tiny)
    assert result.exit_code == 0 and "Exact match" in result.stdout
    rows = [json.loads(line) for line in (tmp_path / "results.jsonl").read_bytes().splitlines()]
    scores = {row["method"]: row["accuracy"]["exact_match"] for row in rows}
    assert (len(scores), scores["regex"], scores["extractor"], scores["classification"]) == (7, 1, 1, None)
    assert sorted(path.stem for path in tmp_path.glob("*.png")) == ["confusion", "few_shot", "reliability"]
