"""Score against the labels that ROUGE's authors (Hasbini, Severino et al.) gave six IFRC reports."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from tasks.learn.scores import Score
from tasks.reading import read_report
from tasks.records import Report, Source

TOLERANCE = 0.05
# ROUGE's kinds in our terms: an effect on people or households, or else a subject.
KINDS = {
    "human deaths": "dead",
    "injured people": "injured",
    "missing people": "missing",
    "infected and ill people": "sick",
    "displaced people": "displaced",
    "affected people": "affected",
    "access to food": "affected",
    "access to water, sanitation, and hygiene": "affected",
    "affected livestock and animals": "livestock",
    "crop production and forestry": "crops",
    "education infrastructure": "schools",
    "healthcare infrastructure": "health_facilities",
    "residential buildings": "houses",
    "other economic & livelihood impact": "businesses",
    "other economic and livelihood impacts": "money",
}
DISPLACEMENT = ("displaced", "evacuated", "homeless")
Found = Iterable[tuple[str, str, float | None]]


def observed_figures(text: str) -> Found:
    figures = read_report(Report(Source("scored"), text=text)).figures
    return [(figure.subject, figure.effect, figure.value) for figure in figures if figure.status == "observed"]


def score_rouge(path: Path, extract: Callable[[str], Found]) -> list[Score]:
    """A score a report. A figure that is stated twice counts once, and a kind that we lack counts as missed."""
    scores = []
    for report in map(json.loads, path.read_bytes().splitlines()):
        labelled = {
            (KINDS.get(label["impactSubtype"].lower(), label["impactSubtype"]), float(value))
            for label in report["labels"]
            if label["is_impact"] and (value := label["impactValue"] or label["impactValueMin"])
        }
        found = {(_kind(subject, effect), value) for subject, effect, value in extract(report["text"]) if value}
        scores.append(Score(_matches(found, labelled), len(found), len(labelled)))
    return scores


def _kind(subject: str, effect: str) -> str:
    if subject not in ("people", "households"):
        return subject
    return "displaced" if effect in DISPLACEMENT else effect


def _matches(found: set[tuple[str, float]], labelled: set[tuple[str, float]]) -> int:
    """Each figure answers for one label at most."""
    unused = sorted(found)
    for kind, value in sorted(labelled):
        if near := next((f for f in unused if f[0] == kind and abs(f[1] - value) <= TOLERANCE * value), None):
            unused.remove(near)
    return len(found) - len(unused)
