import json
import os
import socket

import pytest

from tasks.documents import reader_version
from tasks.learn.teach.trial import try_new_model
from tests.support.lakes import all_rows, command, rows
from tests.support.processes import PATIENCE_SECONDS, PROGRAM, started
from tests.support.teaching import OPERATIONS, TRUTH, teach

UNTAUGHT = "MDRXA006"
TAUGHT = {text: impact for text, impact in TRUTH.items() if text not in OPERATIONS[UNTAUGHT]}


def run(name, lake, *arguments):
    return command(name, "--lake", lake.root, "--workers", 1, *arguments)


def add(lake, operations):
    path = lake.root.with_name("reports.jsonl")
    path.write_text(
        "\n".join(json.dumps({"appeal_code": code, "text": " ".join(own)}) for code, own in operations.items())
    )
    assert run("add", lake, path).exit_code == 0


def mistakes(lake):
    return {text for text, impact in rows(lake, "select text, is_impact from sentences") if impact != TRUTH[text]}


def versions(lake):
    return {version for (version,) in rows(lake, "select reader_version from documents")}


@pytest.mark.usefixtures("prefect")
def test_a_model_is_adopted_used_by_later_runs_and_given_up(lake):
    add(lake, {code: own for code, own in OPERATIONS.items() if code != UNTAUGHT})
    shipped_mistakes = mistakes(lake)
    assert len(shipped_mistakes) == 20
    teach(lake, TAUGHT)
    labels = lake.labels.read_bytes()

    result = run("train", lake)
    assert "mends 20 and breaks 0, more than chance (McNemar's test, p = 1.9e-06)" in result.stdout
    assert "slack" in result.stdout.partition("most telling")[2]
    assert mistakes(lake) == set()
    model = (lake.models / "adopted.txt").read_text().strip()
    assert set(json.loads((lake.models / f"{model}.json").read_bytes())) == {"adjustments", "answers"}
    assert "has learnt these labels already" in run("train", lake).stdout

    add(lake, {UNTAUGHT: OPERATIONS[UNTAUGHT]})
    assert rows(lake, "select count(*) from sentences") == [(len(TRUTH),)]
    assert mistakes(lake) == set()
    assert versions(lake) == {f"{reader_version()}+{model}"}

    # The current model is judged without its own answers for the held-out operations, so it has no head start.
    teach(lake, OPERATIONS[UNTAUGHT], "ben")
    trial = try_new_model(lake)
    assert (trial.current.wrong, trial.new.wrong, trial.objection) == (0, 0, None)

    before = all_rows(lake)
    lake.corrections.write_text("no header")
    assert run("train", lake, "--back").exit_code == 1
    assert ((lake.models / "adopted.txt").read_text().strip(), all_rows(lake)) == (model, before)
    lake.corrections.unlink()

    # A Prefect server that never answers holds the command back until it is stopped.
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE_SECONDS)
        env = os.environ | {"PREFECT_API_URL": f"http://127.0.0.1:{silent.getsockname()[1]}/api"}
        with started(PROGRAM, "train", "--back", "--lake", lake.root, env=env) as back, silent.accept()[0]:
            back.terminate()
            back.ended()
    assert ((lake.models / "adopted.txt").read_text().strip(), all_rows(lake)) == (model, before)

    (lake.models / f"{model}.json").write_text("{}")
    assert "is missing or damaged" in run("rebuild", lake).stderr
    assert "now uses the shipped model" in run("train", lake, "--back").stdout
    assert mistakes(lake) > shipped_mistakes
    assert versions(lake) == {reader_version()}
    assert lake.labels.read_bytes().startswith(labels)
    assert "none to go back to" in run("train", lake, "--back").stderr


def test_a_dry_run_changes_nothing_and_little_is_forgotten(source_lake):
    teach(source_lake, TAUGHT)
    assert "Not adopted: it is no worse" in run("train", source_lake, "--dry-run").stdout
    assert not source_lake.models.exists()
    trial = try_new_model(source_lake)
    assert trial.checked > 1000
    assert trial.forgotten <= 3


def test_a_model_that_is_worse_on_held_out_operations_is_not_adopted(source_lake):
    # What one operation's labels teach, the other's deny.
    denied = {text: impact and "slack" not in text for text, impact in OPERATIONS["MDRXA002"].items()}
    teach(source_lake, OPERATIONS["MDRXA001"] | denied)
    result = run("train", source_lake)
    assert (result.exit_code, source_lake.models.exists()) == (0, False)
    assert "Not adopted: it is worse" in result.stdout


def test_swapped_labels_are_not_adopted(source_lake):
    teach(source_lake, {text: not impact for text, impact in TRUTH.items()})
    assert "Are they swapped?" in run("train", source_lake).stdout
    assert not source_lake.models.exists()


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (OPERATIONS[UNTAUGHT], "training needs 20 labelled sentences"),
        (dict.fromkeys(TRUTH, True), "none of the lake's sentences is labelled 'no impact'"),
    ],
)
def test_labels_that_cannot_teach_get_one_line(source_lake, answers, message):
    teach(source_lake, answers)
    result = run("train", source_lake)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr
