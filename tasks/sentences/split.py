"""Find the sentences of a paragraph, on spaCy's tokens."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tasks.lexicon import fold, words_of_any_language
from tasks.limits import MAX_SENTENCE_CHARACTERS

STOPS = frozenset(".!?…")
CLOSERS = frozenset("\"”’')]»")
BULLETS = "•▪●◦■➢►✓"
# Source notes that trail a full stop: "…were hit. (1) The…", "…were hit.[2][3] The…"
CITATIONS = re.compile(r"(?: ?\[\d{1,2}(?:, ?\d{1,2})*\])+|(?: ?\(\d{1,2}\))+(?= [A-Z]|$)")
LIST_MARKER = re.compile(rf"(?:[{BULLETS}]\s*|[-–*o]\s+|\(?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[.)]\s+)")
LAST_WORD = re.compile(r"[^\s(\[“\"]*$")
INITIALS = re.compile(r"(?:[A-Z]\.)+")
LONGEST_ABBREVIATION = 16


@cache
def _tokenizer() -> Tokenizer:
    # One split at each mark is all that boundaries need. The affix rules of a full language take a
    # second to compile, and quadratic time on a long run of punctuation.
    marks = re.compile(f"[{re.escape(''.join(STOPS | CLOSERS) + BULLETS)}]")
    return Tokenizer(Vocab(), infix_finditer=marks.finditer)


def split_sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each sentence, without its list marker."""
    starts = [0, *_sentence_starts(_tokenizer()(paragraph), paragraph), len(paragraph)]
    for start, end in pairwise(starts):
        text = paragraph[start:end]
        start += len(text) - len(text.lstrip())
        end -= len(text) - len(text.rstrip())
        if marker := LIST_MARKER.match(paragraph, start, end):
            start = marker.end()
        if any(character.isalnum() for character in paragraph[start:end]):
            yield from _within_limit(paragraph, start, end)


def _within_limit(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Each figure quotes its sentence, so an endless one would take quadratic time and space."""
    while end - start > MAX_SENTENCE_CHARACTERS:
        limit = start + MAX_SENTENCE_CHARACTERS
        cuts = (text.rfind(mark, start + MAX_SENTENCE_CHARACTERS // 2, limit) for mark in ("; ", ", "))
        cut = next((cut + 1 for cut in cuts if cut > 0), text.rfind(" ", start + 1, limit))
        if cut > 0:
            yield start, cut
        # A run of that length with no space is no language, and to cut it could make a number of its end.
        elif (cut := text.find(" ", limit, end)) < 0:
            return
        start = cut + 1
    if start < end:
        yield start, end


def _sentence_starts(tokens: Doc, text: str) -> Iterator[int]:
    start = 0
    for token in tokens:
        mark = token.text[0]
        if token.idx < start:
            continue
        if mark in BULLETS:
            start = token.idx
            yield start
        elif mark in STOPS:
            end = _after_trailers(text, token.idx + 1)
            if _ends_sentence(text, start, token.idx, end):
                start = end + text.startswith(" ", end)
                yield start


def _after_trailers(text: str, end: int) -> int:
    while end < len(text) and text[end] in CLOSERS:
        end += 1
    citations = CITATIONS.match(text, end)
    return citations.end() if citations else end


def _ends_sentence(text: str, start: int, stop: int, end: int) -> bool:
    following = text[end : end + 4].lstrip(" (“\"'«¿¡")
    if not following or following[0].islower() or following[0] in ",;:.!?":
        return False
    if not text[end].isspace():
        # A lost space ("needs.The"), as against "1.5", "U.N." and "ifrc.org".
        before = text[max(stop - 2, 0) : stop]
        return before.isalpha() and before.islower() and following[:2].istitle() and following[0].isalpha()
    if text[stop] != ".":
        return True
    if LIST_MARKER.fullmatch(text, start, end + 1):
        return False
    last_word = LAST_WORD.search(text, max(stop - LONGEST_ABBREVIATION, start), stop + 1)
    word = last_word.group() if last_word else ""
    if fold(word) in words_of_any_language("sentences", "never_final"):
        return False
    if following[0].isdigit():
        return fold(word) not in words_of_any_language("sentences", "before_number")
    next_word = fold(text[end : end + LONGEST_ABBREVIATION].split()[0]).rstrip(",")
    return not INITIALS.fullmatch(word) or next_word in words_of_any_language("sentences", "openers")
