"""What the models make of a text's analysed sentences. Reading and scoring both go through here."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tasks.classify.model import Classifier, shipped_classifier
from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.decisions import decide, softmax
from tasks.extract.mentions import sentence_mentions
from tasks.extract.network import Floats, Verdict, shipped_network
from tasks.records import Mention

THRESHOLD = 0.5


class NameChances(NamedTuple):
    """Why a name is named: a probability for each of the network's NAME_ROLES."""

    hit: float
    forecast: float
    earlier: float
    passing: float
    no_place: float


@dataclass(frozen=True, slots=True)
class Finding:
    probability: float
    """That the sentence reports impact. Its mentions stand whatever this says."""
    mentions: list[Mention]
    names: list[NameChances]
    states: list[Floats]
    """The network's, for each mention."""

    @property
    def is_impact(self) -> bool:
        return self.probability >= THRESHOLD


def find(analyses: list[Analysis], classifier: Classifier | None = None) -> list[Finding]:
    verdicts = shipped_network().judge(analyses)
    return [_finding(*judged, classifier or shipped_classifier()) for judged in zip(analyses, verdicts, strict=True)]


def _finding(analysis: Analysis, verdict: Verdict, classifier: Classifier) -> Finding:
    names = list(map(NameChances._make, softmax(verdict.names).tolist())) if analysis.names else []
    mentions = sentence_mentions(_with_places(analysis, names), decide(analysis, verdict))
    starts = [analysis.terms[candidate.count.index].start for candidate in analysis.candidates]
    states = [verdict.states[starts.index(mention.char_start)] for mention in mentions]
    return Finding(round(classifier.probability(analysis, verdict), 4), mentions, names, states)


def _with_places(analysis: Analysis, chances: list[NameChances]) -> Analysis:
    """With only those names that a figure can be stated for: no agency, and no hospital's site."""
    names = [
        name._replace(is_evident=name.is_evident or chance.hit > THRESHOLD)
        for name, chance in zip(analysis.names, chances, strict=True)
        if chance.passing + chance.no_place < THRESHOLD or country_named(analysis.text[name.start : name.end])
    ]
    return replace(analysis, names=names)
