"""What the model of hit places is told of each name: the words around it, its sentence and its text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tasks.extract.analysis import Analysis
from tasks.extract.decisions import Decision
from tasks.extract.places import Place, is_reference_point, is_struck
from tasks.extract.timing import is_background, is_past, year_at
from tasks.hazards import hazards_in
from tasks.lexicon import fold, phrase_pattern

WORD = re.compile(r"[^\W\d_]+|\d+|[:(;]")
STEM_LETTERS = 7
NEAR_CHARACTERS = 120
# A weather station's reading.
GAUGE = re.compile(r"[ (:]+[\d.,]+ ?(?:mm|km/h|°)")
TAGS = frozenset({"forecast", "response", "earlier", "elsewhere", "effect", "casualty", "negation", "none", "subject"})
Clues = dict[str, float]


class JudgedSentence(NamedTuple):
    analysis: Analysis
    probability: float
    decisions: list[Decision]
    """Only the sure ones."""


def name_identity(analysis: Analysis, name: Place) -> str:
    """The same for "Ban" and "Ban District"."""
    return fold(analysis.text[name.start : name.end]).replace(name.kind or "", "").strip()


def lower_case_words(analyses: Iterable[Analysis]) -> set[str]:
    return {word for analysis in analyses for word in re.findall(r"\b[a-z]{3,}", analysis.text)}


def name_clues(sentences: list[JudgedSentence]) -> Iterator[tuple[Clues, list[Clues]]]:
    """For each sentence, the clues that all its names share, and each name's own."""
    mentions = Counter(name_identity(analysis, name) for analysis, *_ in sentences for name in analysis.names)
    lower_case = lower_case_words(sentence.analysis for sentence in sentences)
    impacts = sum(sentence.probability > 0.5 for sentence in sentences)
    of_text = [f"text:impacts:{min(impacts, 3)}", f"text:names:{len(mentions).bit_length()}"]
    opener = sentences[0] if sentences else None
    for position, sentence in enumerate(sentences):
        analysis = sentence.analysis
        # A bare list goes on from the sentence that opens it.
        is_bare = sum(name.end - name.start for name in analysis.names) > len(analysis.text) / 2
        opener = opener if is_bare and opener else sentence
        if not analysis.names:
            yield {}, []
            continue
        shared = _sentence_clues(opener) | dict.fromkeys(
            [*of_text, f"bare:{is_bare}", f"at:{position.bit_length()}"], 1.0
        )
        own = list(_own_clues(analysis))
        for name, clues in zip(analysis.names, own, strict=True):
            is_common = lower_case.issuperset(analysis.text[name.start : name.end].lower().split())
            clues |= {f"mentions:{mentions[name_identity(analysis, name)].bit_length()}": 1, f"common:{is_common}": 1}
        yield shared, own


def _stems(text: str) -> list[str]:
    return ["0" if word[0].isdigit() else fold(word)[:STEM_LETTERS] for word in WORD.findall(text)]


def _without_names(analysis: Analysis) -> str:
    """Of the same length, with an "x" for each name."""
    letters = list(analysis.text)
    for name in analysis.names:
        letters[name.start : name.end] = "x".ljust(name.end - name.start)
    return "".join(letters)


def _sentence_clues(sentence: JudgedSentence) -> Clues:
    analysis, terms = sentence.analysis, sentence.analysis.terms
    years = (index for index in range(len(terms)) if year_at(terms, index))
    holds = {
        "background": is_background(terms, analysis.timeline),
        "denial": terms.at(0).has("none", "nobody"),
        "hazard": any(hazards_in(analysis.text)),
        "weather": phrase_pattern("event", "weather").search(analysis.text),
        "habitual": phrase_pattern("event", "habitual").search(analysis.text),
    }
    cues = [
        f"impact:{round(sentence.probability * 3)}",
        *(f"figure:{decision.status}" for decision in sentence.decisions),
        *sorted({tag for term in terms for tag in term.meaning.tags & TAGS}),
        *(f"past:{is_past(terms, index, analysis.timeline)}" for index in years),
        *(cue for cue in holds if holds[cue]),
    ]
    stems = dict.fromkeys(_stems(_without_names(analysis)))
    return dict.fromkeys(cues, 1.0) | {f"in:{stem}": 1.5 / len(stems) ** 0.5 for stem in stems}


def _own_clues(analysis: Analysis) -> Iterator[Clues]:
    text, masked = analysis.text, _without_names(analysis)
    list_ends = {name.list_start: name.end for name in analysis.names}
    listed = Counter(name.list_start for name in analysis.names)
    of_list = {name.list_start: name for name in analysis.names}
    around = {start: _list_clues(text, masked, name, list_ends[start]) for start, name in of_list.items()}
    for name in analysis.names:
        written = _stems(text[name.start : name.end]) or [""]
        holds = {
            "reference point": is_reference_point(text, name),
            "no area": phrase_pattern("places", "not_areas").match(text, name.end + 1),
            "gauge": GAUGE.match(text, name.end),
            "has kind": name.kind,
            "evident": name.is_evident,
            "opens sentence": name.start == 0,
        }
        cues = [
            *(cue for cue in holds if holds[cue]),
            f"kind:{name.kind}",
            f"list:{listed[name.list_start].bit_length()}",
            f"words:{len(written)}",
            f"first:{written[0]}",
            f"last:{written[-1]}",
            f"next:{''.join(_stems(masked[name.end : name.end + 20])[:1])}",
        ]
        yield around[name.list_start] | dict.fromkeys(cues, 1.0)


def _list_clues(text: str, masked: str, name: Place, end: int) -> Clues:
    start = max(name.list_start - NEAR_CHARACTERS, 0)
    before, after = _stems(masked[start : name.list_start]), _stems(masked[end : end + NEAR_CHARACTERS])
    # The last word before it on harm, forecast or aid says why it is named.
    reasons = [
        (match.end(), reason)
        for reason in ("harmed", "unharmed")
        for match in phrase_pattern("places", reason).finditer(
            text, max(start - 2 * NEAR_CHARACTERS, 0), name.list_start
        )
    ]
    holds = {
        "spared": phrase_pattern("places", "spared").match(text, end + 1),
        "struck": is_struck(text, name),
    }
    cues = [
        *(cue for cue in holds if holds[cue]),
        max(reasons, default=(0, "no reason"))[1],
        *(f"before:{' '.join(before[-length:])}" for length in (1, 2, 3)),
        *(f"after:{' '.join(after[:length])}" for length in (1, 2)),
    ]
    near = [f"left:{stem}" for stem in before if stem != "x"][-6:] + [f"right:{s}" for s in after if s != "x"][:5]
    return dict.fromkeys(cues, 1.0) | dict.fromkeys(near, 0.55)
