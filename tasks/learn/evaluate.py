"""Every accuracy figure of the shipped models, beside the baselines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tasks.classify.findings import Finding, find
from tasks.classify.model import shipped_classifier
from tasks.learn.baselines import has_trigger_word, regex_figures
from tasks.learn.event_scores import score_events, score_second_labels
from tasks.learn.labelled import LabelledSentence, label_rows, on_its_own, written_sentences
from tasks.learn.page_scores import score_layout, score_tables
from tasks.learn.prose_scores import Pair, by_source, confidences, observed, sentence_score
from tasks.learn.real_texts import real_texts
from tasks.learn.rouge import observed_figures, score_rouge
from tasks.learn.scores import Estimate, Prediction, Score, calibration_error, cohens_kappa, precision_recall_f1
from tasks.lexicon import LANGUAGES
from tasks.vocabulary import HUMAN_EFFECTS, MATERIAL_EFFECTS

OURS, ALL = "impactlake", "all"
Measure = Callable[[LabelledSentence, Finding], Score]


@dataclass(frozen=True, slots=True)
class Accuracy:
    measure: str
    part: str
    method: str
    labelled: int
    precision: Estimate
    recall: Estimate
    f1: Estimate


@dataclass(frozen=True, slots=True)
class Calibration:
    column: str
    predictions: list[Prediction]
    error: Estimate


@dataclass(frozen=True, slots=True)
class Evaluation:
    sentences: int
    accuracies: list[Accuracy]
    calibrations: list[Calibration]


def evaluate(data_folder: Path | None) -> Evaluation:
    """On the set-aside real sentences and reports of `data_folder`, or without it on held-out written sentences."""
    texts = real_texts(data_folder, "test") if data_folder else list(map(on_its_own, written_sentences("test")))
    pairs = [pair for text in texts for pair in text.paired(find(text.analyses))]
    rows = [*_sentence_rows(pairs), *_figure_rows(pairs), *(_report_rows(data_folder) if data_folder else [])]
    predictions = {
        "probability": by_source(pairs, lambda s, finding: [Prediction(finding.probability, s.is_impact)]),
        "confidence": by_source(pairs, lambda s, finding: confidences(s, finding.mentions)),
    }
    return Evaluation(
        len(pairs),
        [row for row in rows if row],
        [
            Calibration(column, [one for group in groups for one in group], calibration_error(groups))
            for column, groups in predictions.items()
        ],
    )


def label_agreement() -> tuple[int, float]:
    """How many sentences were labelled twice, and Cohen's kappa on impact or not."""
    first = {(row["source"], row["start"]): row["impact"] for row in label_rows("sentences")}
    second = label_rows("second_reading")
    return len(second), cohens_kappa([(first[row["source"], row["start"]], row["impact"]) for row in second])


def _row(measure: str, part: str, method: str, groups: list[Score]) -> Accuracy | None:
    labelled = sum(group.labelled for group in groups)
    return Accuracy(measure, part, method, labelled, *precision_recall_f1(groups)) if labelled else None


def _rows(name: str, pairs: list[Pair], ours: Measure, baselines: dict[str, Measure]) -> Iterator[Accuracy | None]:
    for method, measure in ({OURS: ours} | baselines).items():
        yield _row(name, ALL, method, by_source(pairs, measure))
    yield _row(name, "DREF text", OURS, by_source((pair for pair in pairs if pair[0].is_dref), ours))
    for language in LANGUAGES:
        yield _row(name, language, OURS, by_source((p for p in pairs if p[0].analysis.language == language), ours))


def _sentence_rows(pairs: list[Pair]) -> Iterator[Accuracy | None]:
    svm = shipped_classifier().svm
    baselines: dict[str, Measure] = {
        "thesis SVM": lambda s, _: sentence_score(s, svm.margin(s.analysis) > 0),
        "trigger words": lambda s, _: sentence_score(s, has_trigger_word(s.analysis.text)),
    }
    return _rows("impact sentences", pairs, lambda s, finding: sentence_score(s, finding.is_impact), baselines)


def _figure_rows(pairs: list[Pair]) -> Iterator[Accuracy | None]:
    def ours(effect: str | None) -> Measure:
        return lambda s, finding: Score.of(observed(finding.mentions, effect), observed(s.figures, effect))

    def regex(sentence: LabelledSentence, _: Finding) -> Score:
        return Score.of(regex_figures(sentence.analysis.text), observed(sentence.figures))

    yield from _rows("prose figures", pairs, ours(None), {"regex": regex})
    for effect in dict.fromkeys(HUMAN_EFFECTS + MATERIAL_EFFECTS):
        yield _row("prose figures", effect, OURS, by_source(pairs, ours(effect)))


def _report_rows(data_folder: Path) -> Iterator[Accuracy | None]:
    yield _row(
        "ROUGE's figures", "development", OURS, score_rouge(data_folder / "labelled/rouge.jsonl", observed_figures)
    )
    yield _row(
        "ROUGE's figures", "development", "regex", score_rouge(data_folder / "labelled/rouge.jsonl", regex_figures)
    )
    events, second_labels = score_events(data_folder), score_second_labels()
    parts = {
        ALL: [event for event in events if event.split == "test"],
        "DREF text": [event for event in events if event.split == "test" and event.is_dref],
        "development": [event for event in events if event.split == "development"],
    }
    for measure, field in {"event totals": "totals", "start month": "start_month", "hit areas": "areas"}.items():
        for part, own in parts.items():
            yield _row(measure, part, OURS, [getattr(event, field) for event in own])
        yield _row(measure, ALL, "second labelling", [getattr(event, field) for event in second_labels])
    yield _row("start month", ALL, "cover's date", [event.cover_month for event in parts[ALL]])
    yield _row("description text", "development", OURS, score_layout(data_folder / "reports"))
    yield _row("table figures", "development", OURS, score_tables(data_folder / "reports"))
