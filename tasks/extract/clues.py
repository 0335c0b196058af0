"""What the network is told of each term: its word, what the word lists know of it, and the rules' guesses."""

import math
import re
from functools import lru_cache

from tasks.countries import country_named
from tasks.extract.analysis import Analysis, Candidate
from tasks.extract.terms import Meaning, Terms
from tasks.extract.timing import is_background, is_past, year_at
from tasks.lexicon import fold

# Training hides the clues of one family at a time, so that the network leans on none alone.
WORD, LISTED, GUESS = "w:", "l:", "g:"
CARRIED_OVER = frozenset({"forecast", "earlier", "response", "elsewhere", "period"})


def sentence_clues(analysis: Analysis) -> list[list[str]]:
    """A list for the sentence's context, then one for each of its terms."""
    terms = analysis.terms
    clues = [list(_term_clues(term.text, term.meaning)) for term in terms]
    for index, term in enumerate(terms):
        if year_at(terms, index):
            clues[index].append("past" if is_past(terms, index, analysis.timeline) else "present")
        if index and terms[index - 1].end == term.start:
            clues[index].append("glued")
    for name in analysis.names:
        first, last = analysis.term_at(name.start), analysis.term_at(name.end - 1)
        clues[first] += [
            f"name:{name.is_evident}",
            f"kind:{bool(name.kind)}",
            f"list:{name.list_size.bit_length()}",
        ]
        if country := country_named(analysis.text[name.start : name.end]):
            clues[first].append(f"own country:{analysis.country and country == analysis.country}")
        for later in clues[first + 1 : last + 1]:
            later.append("in name")
    previous = None
    for candidate in analysis.candidates:
        clues[candidate.count.index] += _count_clues(candidate, previous)
        if guess := candidate.guess:
            clues[guess.link.index].append(f"{GUESS}linked")
        previous = candidate
    return [_context_clues(analysis, analysis.previous_terms), *clues]


@lru_cache(maxsize=32_768)
def _term_clues(text: str, meaning: Meaning) -> tuple[str, ...]:
    word = re.sub(r"\d", "0", fold(text))
    shape = "upper" if text.isupper() else "title" if text[0].isupper() else "digit" if text[0].isdigit() else "lower"
    clues = [shape, f"{WORD}{word}"]
    if len(word) > 3 and word[0].isalpha():
        # Stems are shared across tenses, typing errors and the three languages; endings show the tense.
        clues += [f"{WORD}{word[:4]}>", f"{WORD}{word[:6]}>>", f"{WORD}<{word[-3:]}", f"end:{word[-2:]}"]
        clues += [f"{WORD}{part}" for part in word.split() if part != word]
    known = [*sorted(meaning.tags), *(f"={name}" for name in (meaning.subject, meaning.effect) if name)]
    return *clues, *(f"{LISTED}{name}" for name in known)


def _count_clues(candidate: Candidate, previous: Candidate | None) -> list[str]:
    count, guess = candidate.count, candidate.guess
    size = _size(candidate)
    clues = [
        f"size:{min(int(math.log10(size)), 7) if size >= 2 else round(size)}",
        f"qualifier:{count.quantity.qualifier}",
        f"than:{previous and (size > _size(previous)) - (size < _size(previous))}",
        f"{GUESS}counts:{'other' if count.is_other else count.subject}",
        f"{GUESS}unit:{count.unit.islower() and count.unit}",
        f"{GUESS}{candidate.status}",
    ]
    if not guess:
        return [*clues, f"{GUESS}none"]
    guessed = (guess.subject, guess.effect, f"way:{guess.link.way}", f"share:{guess.is_share}", candidate.scope)
    return [*clues, *(f"{GUESS}{name}" for name in guessed)]


def _size(candidate: Candidate) -> float:
    return candidate.count.quantity.value or candidate.count.quantity.low or 0


def _context_clues(analysis: Analysis, previous: Terms) -> list[str]:
    clues = {f"language:{analysis.language}", f"background:{is_background(previous, analysis.timeline)}"}
    # With a cover's date, a year that seems past surely is.
    clues.add(f"dated:{bool(analysis.timeline.disaster_date)}")
    for term in previous:
        clues.update(f"before:{name}" for name in (*term.meaning.tags & CARRIED_OVER, term.meaning.effect) if name)
    if previous.at(len(previous) - 1).has("colon"):
        clues.add("before:colon")
    return sorted(clues)
