"""The project's model-labelled sentences. The words are not ours to ship, so a label points into its text."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tasks.errors import ImpactlakeError
from tasks.sentences.language import UNKNOWN, language_of, sentence_language

LABELS = Path(__file__).with_name("labels") / "sentences.jsonl"


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    text: str
    source: str
    source_text: str
    language: str
    is_dref: bool
    is_impact: bool
    figures: list[dict[str, Any]]


def load_labelled(texts_folder: Path, split: Literal["train", "test"]) -> list[LabelledSentence]:
    """`texts_folder` holds the source texts: JSON lines with a `text`."""
    texts = {}
    for path in texts_folder.glob("*.jsonl"):
        for line in path.read_bytes().splitlines():
            text = json.loads(line)["text"]
            texts[hashlib.sha256(text.encode()).hexdigest()[:16]] = text
    labels = [label for label in map(json.loads, LABELS.read_bytes().splitlines()) if label["split"] == split]
    if missing := {label["source"] for label in labels} - texts.keys():
        raise ImpactlakeError(f"{texts_folder} lacks {len(missing)} of the labelled texts")
    return [_sentence(label, texts[label["source"]]) for label in labels]


def _sentence(label: dict[str, Any], source_text: str) -> LabelledSentence:
    text = " ".join(source_text[label["start"] : label["end"]].split())
    language = language_of(source_text)
    language = sentence_language(text, "en" if language == UNKNOWN else language)
    return LabelledSentence(
        text, label["source"], source_text, language, label["dref"], label["impact"], label["figures"]
    )
