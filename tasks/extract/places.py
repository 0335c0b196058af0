"""Place names as written, found by their capitals and the words around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tasks.extract.terms import is_known_word
from tasks.lexicon import fold, list_names, phrase_pattern, words, words_of_any_language

WORD = re.compile(r"\b[dl]['’]|[^\W\d_]+(?:[-'’‘][^\W\d_]+)*|\d+(?:[.,]\d+)*|\S")
LONGEST_NAME = 5
LONGEST_ASIDE = 12
LONGEST_LEAD = 5
CUE_CHARACTERS = 60
LONGEST_ACRONYM = 5
# "Region 5" and "Region IV-A".
NUMERAL = re.compile(r"1?\d|[IVX]{1,4}(?:-[AB])?")
LIST_OPENERS = (":", "(", "—", "–", "namely", "including")


class Place(NamedTuple):
    start: int
    end: int
    introduced_at: int | None
    """Where the "in" of "in the district of Ban" starts, if there is one."""
    kind: str | None
    """The word such as "district" that goes with it or with its list."""
    list_start: int
    """Where the list that it is in starts, with its kind and without its preposition."""
    is_evident: bool
    """The words around it show a place. Otherwise it is only a capitalised name."""


def is_name_word(word: str, language: str) -> bool:
    # Zulu puts the capital second, and a long word in capitals is no acronym.
    is_capitalised = word[:2] != word[:2].lower() and (not word.isupper() or len(word) > LONGEST_ACRONYM)
    return (
        is_capitalised
        and fold(word) not in words_of_any_language("places", "not_places")
        and not is_known_word(word, language)
    )


def is_reference_point(sentence: str, name: Place) -> bool:
    """ "40 km north of Ban", "the government in Ban"."""
    near = name.list_start - CUE_CHARACTERS, min(name.start, name.list_start + CUE_CHARACTERS)
    cues = phrase_pattern("places", "passing").finditer(sentence, *near)
    return any(cue.end() + len(", ") >= name.list_start for cue in cues)


def is_struck(sentence: str, name: Place) -> bool:
    """ "Floods hit Ban"."""
    pattern = phrase_pattern("places", "victim_verbs", " $")
    return bool(pattern.search(sentence, name.list_start - CUE_CHARACTERS, name.list_start))


def find_places(sentence: str, language: str) -> Iterator[Place]:
    """Names after a preposition of place, before ":", "(" or "District", or in a list with such a name."""
    return (place for place in find_names(sentence, language) if place.is_evident)


def find_names(sentence: str, language: str) -> Iterator[Place]:
    scan = _Scan(sentence, language)
    for names in scan.lists():
        first, last = names[0], names[-1]
        lead = scan.lead(first.start)
        before = [word for word in scan.folded[lead + 1 : first.start] if word in scan.kinds]
        # "Districts of Ban and Sud" and "Ban and Sud districts"; a singular goes with its own name alone.
        shared = next((kind for kind in (*before, scan.own_kind(last) or "") if kind.endswith("s")), None)
        if len(names) == 1 and shared in before:
            before, shared = [], None  # "Other municipalities of Kinshasa"
        is_introduced = lead >= 0 and scan.folded[lead] in words(language, "grammar", "place_preposition")
        is_evident = is_introduced or bool(before) or any(scan.own_kind(n) or scan.is_label(n) for n in names)
        for name in names:
            yield Place(
                scan.tokens[name.start].start(),
                scan.tokens[name.stop - 1].end(),
                scan.tokens[lead].start() if is_introduced and name is first else None,
                scan.own_kind(name) or (before[0] if before and name is first else shared),
                scan.tokens[lead + 1].start(),
                is_evident,
            )


class _Scan:
    """A name is a range of the sentence's tokens, with a following "district" in it."""

    def __init__(self, sentence: str, language: str) -> None:
        self.language = language
        self.tokens = list(WORD.finditer(sentence))
        self.texts = [*(token.group() for token in self.tokens), "", "", "", ""]
        self.folded = [fold(text) for text in self.texts]
        self.kinds = words_of_any_language("places", "kinds")
        self.directions = list_names("directions")
        self.particles = words(language, "places", "particles")
        self.joiners = words(language, "grammar", "and") | {",", ";", "/", "the"}

    def lists(self) -> Iterator[list[range]]:
        names: list[range] = []
        for name in self._names():
            if names and not self._are_joined(names[-1].stop, name.start):
                yield names
                names = []
            names.append(name)
        if names:
            yield names

    def lead(self, start: int) -> int:
        """The index of the token before "the districts of"."""
        index = start - 1
        while index >= max(start - LONGEST_LEAD, 0) and self._is_lead(index):
            index -= 1
        return index

    def own_kind(self, name: range) -> str | None:
        return next((self.folded[i] for i in (name[-1], name[0]) if self.folded[i] in self.kinds), None)

    def is_label(self, name: range) -> bool:
        after = self.texts[name.stop : name.stop + 2]
        return after[0] == ":" or (after[0] == "(" and after[1][:1].isdigit())

    def _is_lead(self, index: int) -> bool:
        word = self.folded[index]
        opens_list = (
            word in LIST_OPENERS and self.folded[index - 1].endswith("s") and self.folded[index - 1] in self.kinds
        )
        return opens_list or word in self.kinds or word in self.particles or word == "the"

    def _is_name(self, index: int) -> bool:
        text = self.texts[index]
        if index and text.istitle() and self.folded[index] in words_of_any_language("places", "name_openers"):
            return is_name_word(self.texts[index + 1], self.language) and self.folded[index - 1] != "red"
        if self.folded[index] in self.directions and self.folded[index] != "center":
            return text.istitle()
        return self.folded[index] not in self.kinds and is_name_word(text, self.language)

    def _names(self) -> Iterator[range]:
        index = 0
        while index < len(self.tokens):
            if self.texts[index] == "Region" and NUMERAL.fullmatch(self.texts[index + 1]):
                yield range(index, index + 2)
                index += 2
                continue
            if not self._is_name(index):
                index += 1
                continue
            end = index + 1
            while end < index + LONGEST_NAME and (step := self._step(end)):
                end += step
            end += self.folded[end] in self.kinds
            end += self.folded[end] in self.kinds and self.folded[end - 1] in self.kinds  # "health zone"
            yield range(index, end)
            index = end

    def _step(self, index: int) -> int:
        """How many tokens lengthen a name: one word, or "de los" and a word. "Of" parts a place from its container."""
        if self.texts[index - 1].endswith(("'s", "’s")) and self.folded[index - 2] not in ("st", "."):
            return 0
        if self._is_name(index):
            return 1
        if self.texts[index] == "." and self.folded[index - 1] in words_of_any_language("places", "abbreviations"):
            return 2 * self._is_name(index + 1)
        end = index
        while end < index + 2 and self.folded[end] in words_of_any_language("places", "particles") - {"of"} | {"-"}:
            end += 1
        return end + 1 - index if self._is_name(end) else 0

    def _are_joined(self, end: int, start: int) -> bool:
        """Whether only "and" or a comma stands between two names, beside a bracket such as "(12 cases)"."""
        between = self.folded[end : min(start, end + LONGEST_ASIDE)]
        if between[:1] == ["("] and ")" in between:
            between = self.folded[end + between.index(")") + 1 : start]
        return 0 < len(between) <= 3 and all(word in self.joiners for word in between)
