"""Score the description's text and the tables' figures against what the reports' pages show.

Both references are model-labelled from the rendered pages and hold none of the reports' words: a report is
named by its SHA-256, and its prose by offsets into PDFium's bare page text. Subheadings do not count as prose.
The parser was developed on the same reports, so these are development scores.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pypdfium2

from tasks.errors import ImpactlakeError
from tasks.learn.labelled import label_rows
from tasks.learn.scores import Score
from tasks.reading import read_report
from tasks.records import Reading, Report, Source

# Hyphens are left out, because the bare text does not tell a real one from one that breaks a word.
HYPHENS = re.compile("[-\x02\ufffe]")


def score_layout(reports_folder: Path) -> list[Score]:
    """For each labelled PDF in the folder, the word triples of its sentences against those of the pages' prose."""
    return [
        Score.of(
            word_triples(" ".join(sentence.text for sentence in _read(data).sentences)),
            word_triples(_labelled_prose(data, label["pages"])),
        )
        for data, label in _labelled_reports(reports_folder, "layout")
    ]


def score_tables(reports_folder: Path) -> list[Score]:
    """For each labelled PDF in the folder, its tables' observed figures, by page, subject, effect and value."""
    scores = []
    for data, label in _labelled_reports(reports_folder, "tables"):
        figures = [f for f in _read(data).figures if f.origin == "table" and f.status == "observed"]
        found = [(f.page, f.subject, f.effect, f.value) for f in figures]
        labelled = [(f["page"], f["subject"], f["effect"], f["value"]) for f in label["figures"]]
        scores.append(Score.of(found, labelled))
    return scores


def word_triples(text: str) -> Counter[tuple[str, str, str]]:
    words = re.findall(r"\w+", HYPHENS.sub("", unicodedata.normalize("NFKC", text).lower()))
    return Counter(zip(words, words[1:], words[2:], strict=False))


def _read(data: bytes) -> Reading:
    return read_report(Report(Source("scored"), data))


def _labelled_reports(folder: Path, name: str) -> Iterator[tuple[bytes, dict[str, Any]]]:
    labels = {row["sha256"]: row for row in label_rows(name)}
    for path in sorted(folder.glob("*.pdf")):
        data = path.read_bytes()
        if label := labels.get(hashlib.sha256(data).hexdigest()):
            yield data, label


def _labelled_prose(data: bytes, pages: list[dict[str, Any]]) -> str:
    parts = []
    with pypdfium2.PdfDocument(data) as pdf:
        for page in pages:
            text = pdf[page["page"] - 1].get_textpage().get_text_range()
            if hashlib.sha256(text.encode()).hexdigest() != page["text_sha256"]:
                raise ImpactlakeError("this version of PDFium gives another page text than the layout labels refer to")
            parts += [text[start:end] for start, end in page["prose"]]
    return " ".join(parts)
