"""Descriptions invented for training, with their labels marked in the text. labels/README.md has the marks."""

import re
from collections import defaultdict
from datetime import date

from tasks.extract.analysis import analyse
from tasks.extract.network import NameRole
from tasks.extract.timing import timeline_of
from tasks.learn.labelled import LABELS, LabelledFigure, LabelledSentence, LabelledText, name_roles

MARK = re.compile(
    r"\{(?P<number>[^=|]+)(?:=(?P<value>[^|]+))?\|(?P<label>[^}]+)\}|\[(?P<name>[^|\]]+)\|?(?P<role>\w?)\]"
)
ROLES: dict[str, NameRole] = {"": "hit", "f": "forecast", "e": "earlier", "p": "passing"}


def written_texts() -> list[LabelledText]:
    return list(map(marked_text, (LABELS / "written_texts.txt").read_text(encoding="utf-8").split("\n\n")))


def marked_text(block: str) -> LabelledText:
    header, *lines = block.strip().split("\n")
    language, day, *country = header.split()
    texts = [_unmarked(line[2:]) for line in lines]
    analyses = analyse(texts, language, timeline_of("", date.fromisoformat(day), None), *country)
    sentences, names = [], []
    totals: defaultdict[str, float] = defaultdict(float)
    for line, analysis in zip(lines, analyses, strict=True):
        marks = {
            (len(_unmarked(line[2 : mark.start()])), len(_unmarked(line[2 : mark.end()]))): mark
            for mark in MARK.finditer(line)
        }
        figures = []
        for span, mark in marks.items():
            for figure in _figures(span, mark) if mark["number"] else []:
                figures.append(figure)
                if "*" in mark["label"] and figure.value is not None:
                    totals[f"{figure.subject}.{figure.effect}"] += figure.value
        sentences.append(LabelledSentence(analysis, block, False, line[0] == "y", figures))
        names.append(
            name_roles(analysis, [(*span, ROLES[mark["role"]]) for span, mark in marks.items() if mark["name"]])
        )
    return LabelledText(analyses, dict(enumerate(sentences)), names, dict(totals))


def _unmarked(text: str) -> str:
    return MARK.sub(lambda mark: mark["number"] or mark["name"], text)


def _figures(span: tuple[int, int], mark: re.Match[str]) -> list[LabelledFigure]:
    subject, effects, *flags = mark["label"].split()
    value = None if mark["value"] == "-" else float(mark["value"] or re.sub(r"\D", "", mark["number"]))
    status = "forecast" if "f" in flags else "earlier" if "e" in flags else "observed"
    scope = "part" if "p" in flags else "total"
    return [LabelledFigure(span, subject, effect, value, status, scope) for effect in effects.split(",")]
