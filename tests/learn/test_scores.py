import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from tasks.learn.baselines import regex_figures
from tasks.learn.rouge import score_rouge
from tasks.learn.scores import Prediction, Score, calibration_error, cohens_kappa, precision_recall_f1

answers = st.lists(st.tuples(st.booleans(), st.booleans())).map(lambda pairs: [(True, True), (False, False), *pairs])


@given(answers)
def test_scores_agree_with_scikit_learn(pairs):
    labelled, found = zip(*pairs, strict=True)
    estimates = precision_recall_f1([Score(label and find, find, label) for label, find in pairs])
    expected = precision_recall_fscore_support(labelled, found, average="binary")[:3]
    assert [estimate.value for estimate in estimates] == pytest.approx(expected, abs=0.001)
    assert all(estimate.low <= estimate.value <= estimate.high for estimate in estimates)
    assert cohens_kappa(pairs) == pytest.approx(cohen_kappa_score(labelled, found))


def test_calibration_error_weighs_each_bin_by_its_size():
    overconfident = [Prediction(1.0, True), Prediction(1.0, False)]
    sound = [Prediction(0.25, True), *[Prediction(0.25, False)] * 3]
    assert calibration_error([overconfident, sound, sound]).value == 0.1


def test_a_figure_matches_one_of_rouges_labels_at_most(tmp_path):
    def label(kind, value):
        return {"impactSubtype": kind, "impactValue": value, "impactValueMin": None, "is_impact": True}

    labels = [label("Human Deaths", 100), label("Human Deaths", 101), label("Injured people", 50), label("Other", 7)]
    path = tmp_path / "rouge.jsonl"
    path.write_text(json.dumps({"text": "It killed 104 people; 104 deaths; 53 people were injured.", "labels": labels}))
    assert score_rouge(path, regex_figures) == [Score(right=1, found=2, labelled=4)]
