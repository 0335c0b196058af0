"""Place names as written, found by their capitals and the words around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tasks.countries import country_named
from tasks.extract.terms import is_known_word
from tasks.lexicon import fold, list_names, phrase_pattern, words, words_of_any_language

WORD = re.compile(r"\b[dl]['’]|[^\W\d_]+(?:[-‐‑'’‘][^\W\d_]+)*|\d+(?:[.,]\d+)*|\S")
LONGEST_NAME = 5
LONGEST_ASIDE = 12
LONGEST_LEAD = 5
CUE_CHARACTERS = 60
LONGEST_ACRONYM = 5
# "Region 5" and "Region IV-A".
NUMERAL = re.compile(r"1?\d|[IVX]{1,4}(?:-?[AB])?")
# "Antsirabe II".
NAME_NUMERALS = ("I", "II", "III", "IV")
# Short words in capitals that can be spoken: BOMA and PLATA, but not IFRC or WASH.
SYLLABLES = re.compile(r"(?=.{4})(?:[^AEIOU]{0,2}[AEIOU]){2,}[^AEIOU]?")
SHORTEST_DASHED_NAME = 4
LEAST_AREAS_LISTED = 3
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
    list_end: int
    list_size: int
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
        if scan.is_numbered(first.start) and len(names) > 1 and NUMERAL.fullmatch(scan.texts[names[1].start]):
            shared = scan.own_kind(first)  # "Regions 6, 7 and 8"
        if len(names) == 1 and shared in before:
            before, shared = [], None  # "Other municipalities of Kinshasa"
        is_introduced = lead >= 0 and scan.folded[lead] in words(language, "grammar", "place_preposition")
        is_evident = is_introduced or bool(before) or any(scan.own_kind(n) or scan.is_label(n) for n in names)
        namesake = scan.namesake_of_country(names)
        for name in names:
            yield Place(
                scan.tokens[name.start].start(),
                scan.tokens[name.stop - 1].end(),
                scan.tokens[lead].start() if is_introduced and name is first else None,
                scan.own_kind(name)
                or (before[0] if before and name is first else shared)
                or ("area" if name is namesake else None),
                scan.tokens[lead + 1].start(),
                scan.tokens[last.stop - 1].end(),
                len(names),
                is_evident,
            )


class _Scan:
    """A name is a range of the sentence's tokens, with a following "district" in it."""

    def __init__(self, sentence: str, language: str) -> None:
        self.language = language
        self.tokens = list(WORD.finditer(sentence))
        self.texts = [*(token.group() for token in self.tokens), *[""] * LONGEST_NAME]
        self.folded = [fold(text) for text in self.texts]
        self.kinds = words_of_any_language("places", "kinds")
        self.directions = list_names("directions")
        self.particles = words(language, "places", "particles")
        self.inner_particles = words_of_any_language("places", "particles") - {"of"}
        self.name_parts = words_of_any_language("places", "name_parts")
        self.joiners = words(language, "grammar", "and") | {",", ";", "/", "&", "the"}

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

    def namesake_of_country(self, names: list[range]) -> range | None:
        """The department in "Escuintla, Guatemala and Petén", but not the country in "Mixco, Escuintla, Guatemala"."""
        if len(names) < LEAST_AREAS_LISTED:
            return None
        countries = [name for name in names if country_named(" ".join(self.texts[name.start : name.stop]))]
        is_closed = self.folded[names[-1].start - 1] in words(self.language, "grammar", "and")
        return countries[0] if len(countries) == 1 and is_closed and countries[0] is not names[0] else None

    def is_numbered(self, index: int) -> bool:
        """ "Region 5" or "regions V", but not "in three regions 5 people died"."""
        return (
            self.folded[index] in words_of_any_language("places", "numbered_kinds")
            and bool(NUMERAL.fullmatch(self.texts[index + 1]))
            and (self.texts[index].istitle() or self.texts[index + 1].isupper())
        )

    def _is_lead(self, index: int) -> bool:
        word = self.folded[index]
        opens_list = (
            word in LIST_OPENERS and self.folded[index - 1].endswith("s") and self.folded[index - 1] in self.kinds
        )
        # "The districts and villages of".
        joins_kinds = (
            word in self.joiners
            and all(self.folded[i] in self.kinds and self.folded[i].endswith("s") for i in (index - 1, index + 1))
            and self.texts[index - 2].islower()
        )
        return opens_list or joins_kinds or word in self.kinds or word in self.particles or word == "the"

    def _is_name(self, index: int) -> bool:
        text, word = self.texts[index], self.folded[index]
        if text.islower() or not text[:1].isalpha():
            return False
        if text.isupper() and len(text) <= LONGEST_ACRONYM:
            return self._is_name_in_capitals(index)
        if word in self.name_parts and self._is_in_name(index):
            return True
        if index and word in words_of_any_language("places", "name_openers"):
            return is_name_word(self.texts[index + 1], self.language) and self.folded[index - 1] != "red"
        if word in self.directions and word != "center":
            return text.istitle()
        return word not in self.kinds and (is_name_word(text, self.language) or self._ends_in_name(text))

    def _is_name_in_capitals(self, index: int) -> bool:
        """ "KZN", the "B" of "Juan B. Alberdi", "MONTE PLATA" and "the city of BOMA"."""
        text, word = self.texts[index], self.folded[index]
        if len(text) == 1:
            return self._is_initial(index)
        if word in words_of_any_language("places", "acronyms"):
            return True
        if word in self.name_parts:
            return self.texts[index + 1].isupper() and is_name_word(self.texts[index + 1].title(), self.language)
        if not SYLLABLES.fullmatch(text) or word in self.kinds or not is_name_word(text.title(), self.language):
            return False
        before = index - 1 - (self.folded[index - 1] in self.particles)
        return any(self.folded[i] in self.kinds or SYLLABLES.fullmatch(self.texts[i]) for i in (before, index + 1))

    def _is_initial(self, index: int) -> bool:
        """As in "Juan B. Alberdi" and "O.R. Tambo", but not a list's "A. Western Province"."""
        if self.texts[index + 1] != "." or not self.texts[index + 2]:
            return False
        is_double = len(self.texts[index + 2]) == 1 and self.texts[index + 2].isupper() and self.texts[index + 3] == "."
        is_attached = self.tokens[index + 1].end() == self.tokens[index + 2].start()
        is_inner = self.texts[index - 1].istitle() or (self.texts[index - 1] == "." and len(self.texts[index - 2]) == 1)
        return (is_double or is_attached or is_inner) and is_name_word(
            self.texts[index + 2 + 2 * is_double], self.language
        )

    def _is_in_name(self, index: int) -> bool:
        """A common word is a name beside another name or before its kind: "Hato Mayor", "Buffalo City"."""
        after = index + 1 + (self.folded[index + 1] in self.inner_particles)
        return not self.texts[index + 1].isdigit() and (
            (index > 0 and self.folded[index] in words_of_any_language("places", "names"))
            or self.folded[index + 1] in self.kinds
            or self.folded[index + 1] == "'"
            or (self.language == "en" and not self.texts[index].isascii())
            or any(
                is_name_word(self.texts[i], self.language)
                or (self.folded[i] in self.name_parts and self.texts[i].istitle())
                for i in (index - 1, after)
            )
        )

    def _ends_in_name(self, text: str) -> bool:
        """ "Centre-Nord" and "al-Balah"."""
        first, _, last = text.rpartition("-")
        return (
            (first.istitle() or first in self.inner_particles)
            and last.istitle()
            and (fold(last) in self.directions or is_name_word(last, self.language))
        )

    def _is_named_after_day(self, index: int) -> bool:
        """ "25 de Mayo", which in Spanish is a date unless a word such as "municipio" comes before it."""
        return (
            self.texts[index + 1] == "de"
            and self.texts[index].isdigit()
            and self.texts[index + 2].istitle()
            and is_known_word(self.texts[index + 2], "es")
            and (self.language == "en" or not self.kinds.isdisjoint(self.folded[max(index - 2, 0) : index]))
        )

    def _numbered(self, start: int) -> Iterator[range]:
        """ "Regions 6, 7 and 8", but not the count in "Region 6 and 12 villages"."""
        end = self._numeral_end(start + 1)
        yield range(start, end)
        while self.folded[end] in self.joiners:
            index = end + 1 + (self.folded[end + 1] in self.joiners)
            if not NUMERAL.fullmatch(self.texts[index]):
                return
            end = self._numeral_end(index)
            closes_list = self.folded[start].endswith("s") and self.folded[index - 1].isalpha()
            is_count = (
                self.texts[index].isdigit() and self.folded[end].isalpha() and self.folded[end] not in self.joiners
            )
            if is_count and not closes_list:
                return
            yield range(index, end)

    def _numeral_end(self, index: int) -> int:
        """ "4A" and "4-A" are several tokens."""
        letter = index + 1 + (self.texts[index + 1] == "-")
        return letter + 1 if self.texts[letter] in ("A", "B") else index + 1

    def _names(self) -> Iterator[range]:
        index = 0
        while index < len(self.tokens):
            if self.folded[index] in self.kinds and self.is_numbered(index):
                numbered = list(self._numbered(index))
                yield from numbered
                index = numbered[-1].stop
                continue
            if self._is_name(index):
                end = index + 1
            elif self._is_named_after_day(index):
                end = index + 3
            else:
                index += 1
                continue
            while end < index + LONGEST_NAME and (step := self._step(end)):
                end += step
            end += self.texts[end] in NAME_NUMERALS
            end += self.folded[end] in self.kinds and not (self.folded[end].endswith("s") and self.is_numbered(end))
            end += self.folded[end] in self.kinds and self.folded[end - 1] in self.kinds  # "health zone"
            yield range(index, end)
            index = end

    def _step(self, index: int) -> int:
        """How many tokens lengthen a name: one word, or "de los" and a word. "Of" parts a place from its container."""
        last, word = self.folded[index - 1], self.folded[index]
        if last.endswith("'s") and self.folded[index - 2] not in ("st", "."):
            return int(word in words_of_any_language("places", "after_possessive"))
        if self._is_name(index) or (last in ("north", "south") and word in self.directions):
            return 1
        if word == "." and (len(last) == 1 or last in words_of_any_language("places", "abbreviations")):
            return 2 * self._is_name(index + 1)
        if word == "-" and self._is_dash(index):
            return 0
        end = index
        while end < index + 2 and (self.folded[end] in self.inner_particles or self.folded[end] == "-"):
            end += 1
        return end + 1 - index if self._is_name(end) else 0

    def _is_dash(self, index: int) -> bool:
        """It parts the two places of "Kikube - Kyangwali", but not "Nord - Kivu" or "Al - Hasakeh"."""
        sides = self.folded[index - 1], self.folded[index + 1]
        return (
            all(len(side) >= SHORTEST_DASHED_NAME and side not in self.directions for side in sides)
            and self.tokens[index - 1].end() + len(" - ") == self.tokens[index + 1].start()
        )

    def _are_joined(self, end: int, start: int) -> bool:
        """Whether only "and" or a comma stands between two names, beside a bracket such as "(12 cases)"."""
        between = self.folded[end : min(start, end + LONGEST_ASIDE)]
        if between[:1] == ["("] and ")" in between:
            between = self.folded[end + between.index(")") + 1 : start]
        return 0 < len(between) <= 3 and all(word in self.joiners for word in between)
