"""What the tally is told of a report's counts of one thing: of each, and of each pair."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tasks.classify.findings import THRESHOLD, Finding
from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.network import Floats
from tasks.lexicon import phrase_pattern
from tasks.locate.keys import place_key
from tasks.records import Figure

# Each further count doubles the subsets. More than this are left to the rules of sql/models/.
MOST_COUNTS = 12
EFFECTS = ("dead", "missing", "injured", "sick", "displaced", "evacuated", "affected", "destroyed", "damaged")
SUBJECTS = ("people", "households", "houses")


class Counted(NamedTuple):
    figure: Figure
    value: float
    state: Floats
    position: int
    """Of its sentence."""
    named: frozenset[str]
    """The hit places that its sentence names."""
    setting: frozenset[str]
    """The same for the last sentence up to it that names any."""


class Group(NamedTuple):
    counts: list[Counted]
    states: Floats
    own_clues: Floats
    pair_clues: Floats

    def wholes(self) -> NDArray[np.float64]:
        """What each of `subsets` comes to."""
        values = np.array([counted.value for counted in self.counts])
        return np.asarray(subsets(len(values)) @ values)


@cache
def subsets(size: int) -> Floats:
    """A row a subset but the empty one, with a 1 for each of its members."""
    return (np.arange(1, 2**size)[:, None] >> np.arange(size) & 1).astype(np.float32)


def groups_of(figures: list[Figure], analyses: list[Analysis], findings: list[Finding]) -> Iterator[Group]:
    """`figures` begin with the mentions of `findings`, in their order."""
    groups = defaultdict(list)
    remaining, setting = iter(figures), frozenset[str]()
    for position, (analysis, finding) in enumerate(zip(analyses, findings, strict=True)):
        hit = (name for name, chance in zip(analysis.names, finding.names, strict=True) if chance.hit > THRESHOLD)
        named = frozenset(place_key(analysis.text[name.start : name.end]) for name in hit)
        setting = named or setting
        for state, figure in zip(finding.states, remaining, strict=False):
            if figure.status == "observed" and figure.value is not None:
                counted = Counted(figure, figure.value, state, position, named, setting)
                groups[figure.subject, figure.effect, figure.unit].append(counted)
    return (_group(counts) for counts in groups.values() if 1 < len(counts) <= MOST_COUNTS)


def _group(counts: list[Counted]) -> Group:
    values = [counted.value for counted in counts]
    summands = [_summands(values, at) for at in range(len(counts))]
    own = [[*_own_clues(one), *_clues_among(one, counts), bool(summands[at])] for at, one in enumerate(counts)]
    pairs = [
        [
            [*_pair_clues(one, other), i == j, i < j, abs(i - j) == 1, j in summands[i], i in summands[j]]
            for j, other in enumerate(counts)
        ]
        for i, one in enumerate(counts)
    ]
    return Group(
        counts, np.stack([one.state for one in counts]), np.array(own, np.float32), np.array(pairs, np.float32)
    )


def _summands(values: list[float], at: int) -> tuple[int, ...]:
    """Two or three other counts that come to this one, or a run of them."""
    others = [index for index, value in enumerate(values) if 0 < value < values[at]]
    runs = (tuple(others[start:end]) for start, end in combinations(range(len(others) + 1), 2) if end - start > 3)
    tried = (*combinations(others, 2), *combinations(others, 3), *runs)
    return next((chosen for chosen in tried if sum(values[index] for index in chosen) == values[at]), ())


def _own_clues(one: Counted) -> list[float]:
    figure = one.figure
    return [
        figure.confidence,
        math.log10(one.value + 1) / 4,
        one.value <= 1,
        one.value % 100 == 0,
        figure.scope == "part",
        bool(figure.place),
        bool(figure.place and country_named(figure.place)),
        bool(figure.subgroup),
        bool(figure.as_of),
        figure.qualifier == "exact",
        figure.is_preliminary,
        figure.is_revision,
        figure.is_overall,
        figure.is_increment,
        len(one.named) == 1,
        len(one.named) > 1,
        len(one.setting) == 1,
        *(figure.effect == effect for effect in EFFECTS),
        *(figure.subject == subject for subject in SUBJECTS),
    ]


def _clues_among(one: Counted, counts: list[Counted]) -> list[float]:
    values = {counted.value for counted in counts}
    return [
        one.value == max(values),
        one.value > sum(values) - one.value,
        one is counts[0],
        one is counts[-1],
        math.log(len(values)),
    ]


def _pair_clues(one: Counted, other: Counted) -> list[float]:
    this, that = one.figure, other.figure
    ratio = math.log((one.value + 1) / (other.value + 1))
    places = {place_key(figure.place) for figure in (this, that) if figure.place}
    is_one_sentence = one.position == other.position
    between = this.quote[min(this.char_end, that.char_end) : max(this.char_start, that.char_start)] * is_one_sentence
    return [
        math.tanh(ratio / 2),
        ratio > 0,
        ratio == 0,
        abs(ratio) < 0.06,
        is_one_sentence,
        abs(one.position - other.position) == 1,
        math.log1p(abs(one.position - other.position)) / 2,
        len(places) == 2,
        len(places) == 1 and bool(this.place and that.place),
        one.setting == other.setting,
        one.setting > other.setting,
        one.setting < other.setting,
        bool(one.setting and other.setting) and one.setting.isdisjoint(other.setting),
        this.subgroup == that.subgroup,
        (this.as_of > that.as_of) - (this.as_of < that.as_of) if this.as_of and that.as_of else 0,
        bool(phrase_pattern("grammar", "part_of").search(between)),
        between.count("(") > between.count(")") or ":" in between,
        is_one_sentence and len(between) < 12,
    ]
