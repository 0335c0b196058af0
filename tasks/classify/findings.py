"""What the models make of analysed sentences. Reading and scoring both go through here."""

from dataclasses import dataclass

from tasks.classify.model import shipped_classifier
from tasks.extract.analysis import Analysis
from tasks.extract.decisions import decide
from tasks.extract.mentions import sentence_mentions
from tasks.extract.network import shipped_network
from tasks.records import Mention

THRESHOLD = 0.5


@dataclass(frozen=True, slots=True)
class Finding:
    probability: float
    """That the sentence reports impact. Its mentions stand whatever this says."""
    mentions: list[Mention]

    @property
    def is_impact(self) -> bool:
        return self.probability >= THRESHOLD


def find(analyses: list[Analysis]) -> list[Finding]:
    network, classifier = shipped_network(), shipped_classifier()
    return [
        Finding(
            round(classifier.probability(analysis, verdict), 4), sentence_mentions(analysis, decide(analysis, verdict))
        )
        for analysis, verdict in zip(analyses, network.judge(analyses), strict=True)
    ]
