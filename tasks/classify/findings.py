"""What the models make of analysed sentences. Reading and scoring both go through here."""

from dataclasses import dataclass, replace

from tasks.classify.hit_places import Hit, shipped_hit_model
from tasks.classify.model import Classifier, shipped_classifier
from tasks.classify.name_clues import JudgedSentence
from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.decisions import decide
from tasks.extract.mentions import LEAST_CONFIDENCE, sentence_mentions
from tasks.extract.network import Verdict, shipped_network
from tasks.records import Mention

THRESHOLD = 0.5
# Below this, a name is more likely an agency's or a hospital's than the place that a figure is for.
LEAST_PLACE_LOGIT = -2


@dataclass(frozen=True, slots=True)
class Finding:
    probability: float
    """That the sentence reports impact. Its mentions stand whatever this says."""
    mentions: list[Mention]
    hits: list[Hit]
    """For each of its names, whether it is a place that the disaster hit."""

    @property
    def is_impact(self) -> bool:
        return self.probability >= THRESHOLD


def find(analyses: list[Analysis], classifier: Classifier | None = None) -> list[Finding]:
    verdicts = shipped_network().judge(analyses)
    sentences = judged_sentences(analyses, verdicts, classifier or shipped_classifier())
    return [
        Finding(round(probability, 4), sentence_mentions(_with_places(analysis, hits), decisions), hits)
        for (analysis, probability, decisions), hits in zip(
            sentences, shipped_hit_model().judge(sentences, verdicts), strict=True
        )
    ]


def judged_sentences(analyses: list[Analysis], verdicts: list[Verdict], classifier: Classifier) -> list[JudgedSentence]:
    return [
        JudgedSentence(
            analysis,
            classifier.probability(analysis, verdict),
            [decision for decision in decide(analysis, verdict) if decision.confidence >= LEAST_CONFIDENCE],
        )
        for analysis, verdict in zip(analyses, verdicts, strict=True)
    ]


def _with_places(analysis: Analysis, hits: list[Hit]) -> Analysis:
    """With only those names that a figure can be stated for."""
    names = [
        name._replace(is_evident=name.is_evident or hit.logit > 0)
        for name, hit in zip(analysis.names, hits, strict=True)
        if hit.logit > LEAST_PLACE_LOGIT or country_named(analysis.text[name.start : name.end])
    ]
    return replace(analysis, names=names)
