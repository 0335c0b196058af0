"""Events of the Worldwide Atrocities Dataset, with the dead and the injured as PITF's coders counted them."""

import json
from pathlib import Path

from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer

from tasks.ask.answerer import Query
from tasks.errors import ImpactlakeError
from tasks.learn.counts.examples import DEATHS, INJURIES, Example, drawn
from tasks.learn.labelled import Split

NEAR_DUPLICATE = 0.5
"""The cosine of two texts' words and word pairs."""
TWENTIETHS: dict[Split, int] = {"test": 5, "tune": 3, "train": 12}
LOTS = [split for split, lots in TWENTIETHS.items() for _ in range(lots)]


def wad_examples(data_folder: Path) -> dict[Split, list[Example]]:
    """An event falls where the smallest id among its near-duplicates does. A count that is missing is left out."""
    path = data_folder / "labelled" / "wad.jsonl"
    if not path.is_file():
        raise ImpactlakeError(f"{path} is missing")
    events = [json.loads(line) for line in path.read_bytes().splitlines()]
    vectors = TfidfVectorizer(ngram_range=(1, 2)).fit_transform([event["text"] for event in events])
    _, groups = connected_components(vectors @ vectors.T >= NEAR_DUPLICATE, directed=False)
    smallest = dict(sorted(zip(groups, (event["id"] for event in events), strict=True), reverse=True))
    examples: dict[Split, list[Example]] = {split: [] for split in LOTS}
    for event, group in zip(events, groups, strict=True):
        for question, count in ((DEATHS, event["labels"]["dead"]), (INJURIES, event["labels"]["injured"])):
            if count is not None:
                examples[LOTS[drawn(smallest[group], len(LOTS))]].append(Example(Query(question, event["text"]), count))
    return examples
