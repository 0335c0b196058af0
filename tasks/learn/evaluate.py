"""Score the shipped classifier and the extractor against labelled sentences."""

from collections import Counter
from dataclasses import dataclass

from tasks.classify.model import THRESHOLD, shipped_classifier
from tasks.extract.mentions import paragraph_mentions
from tasks.extract.timing import timeline_of
from tasks.learn.labelled import LabelledSentence


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    found: int
    labelled: int

    @property
    def precision(self) -> float:
        return self.right / self.found

    @property
    def recall(self) -> float:
        return self.right / self.labelled

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.labelled)


def score_sentences(sentences: list[LabelledSentence]) -> Score:
    found = [s for s in sentences if shipped_classifier().probability(s.text, s.language) >= THRESHOLD]
    return Score(sum(s.is_impact for s in found), len(found), sum(s.is_impact for s in sentences))


def score_figures(sentences: list[LabelledSentence]) -> Score:
    """Observed figures; one is right if its subject, effect and value all are."""
    found: Counter[tuple[object, ...]] = Counter()
    labelled: Counter[tuple[object, ...]] = Counter()
    for number, sentence in enumerate(sentences):
        timeline = timeline_of(sentence.source_text, None, None)
        (mentions,) = paragraph_mentions([sentence.text], sentence.language, timeline)
        found.update((number, m.subject, m.effect, m.value) for m in mentions if m.status == "observed")
        labelled.update(
            (number, f["subject"], f["effect"], f["value"]) for f in sentence.figures if f["status"] == "observed"
        )
    return Score((found & labelled).total(), found.total(), labelled.total())
