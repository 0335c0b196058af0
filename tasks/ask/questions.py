"""What a question asks about, as words to look for."""

import re
from dataclasses import dataclass
from functools import lru_cache

import snowballstemmer

from tasks.errors import ImpactlakeError
from tasks.extract.terms import Term, find_terms
from tasks.lexicon import entries, fold, word_lists

MOST_CHARACTERS = 200
OPENING = re.compile(r"how many\b", re.IGNORECASE)
# The paper warns of these: a model would answer them with a number, too.
NOT_OF_THE_PAST = re.compile(r"\b(?:will|shall|should|would|could|might|must)\b", re.IGNORECASE)
IRREGULAR = {"women": "woman", "men": "man", "children": "child", "wives": "wife", "fishermen": "fisherman"}
STEMMER = snowballstemmer.stemmer("english")
SAYS_NOTHING = ("be", "auxiliary", "determiner", "possessive", "and", "total", "filler")
PEOPLE = "=people"
FILLERS = ("did", "do", "does", "there")


@dataclass(frozen=True)
class Question:
    text: str
    needs: tuple[frozenset[str], ...]
    """A sentence that answers it has one key of each set."""
    counted: str
    """The key of the noun that is counted."""
    effect: str | None
    locating: frozenset[str]
    """Words that say what happened: the paper's locating list."""


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    word = fold(word)
    return str(STEMMER.stemWord(IRREGULAR.get(word, word)))


def keys(term: Term) -> set[str]:
    """What a term of a sentence can stand for: its words, and its meaning in the word lists."""
    meanings = [term.meaning.subject, term.meaning.effect, *["dead", "injured"] * term.has("unspecified_casualty")]
    return {*map(stem, term.text.split()), *(f"={meaning}" for meaning in meanings if meaning)}


def effect_words(effect: str | None) -> set[str]:
    lists = word_lists("en")
    return {word for section in ("verbs", "states", "casualties") for word in entries(lists[section].get(effect, ""))}


@lru_cache(maxsize=1024)
def parse_question(typed: str) -> Question:
    words = " ".join(typed.split()).rstrip(" ?.")
    if len(words) > MOST_CHARACTERS:
        raise ImpactlakeError(f"the question is longer than the limit of {MOST_CHARACTERS} characters")
    if not (opening := OPENING.match(words)):
        raise ImpactlakeError('the question must ask for a count in English, as in "How many women were injured?"')
    if modal := NOT_OF_THE_PAST.search(words):
        raise ImpactlakeError(f"the question must be about what has happened, so it cannot have {modal.group()!r}")
    rest = words[opening.end() :]
    rest = rest.lower() if rest.isupper() or rest.istitle() else rest
    terms = _telling_terms(find_terms(rest, "en"))
    if not (needs := _needs(terms)):
        raise ImpactlakeError('the question must say what happened, as in "How many people were rescued?"')
    telling = [term for term in terms if not term.has("or")]
    effect = next((term.meaning.effect for term in telling if term.meaning.effect), None)
    return Question(
        text=f"How many{rest}?",
        needs=needs,
        counted=_counted(telling),
        effect=effect,
        locating=frozenset(effect_words(effect) or (t.text.lower() for t in telling[1:] or telling)),
    )


def _telling_terms(terms: list[Term]) -> list[Term]:
    """Of "in the floods in Kasese" only the name: a sentence need not repeat its disaster, but must its place."""
    telling: list[Term] = []
    is_setting = False
    for term in terms:
        is_setting = is_setting or (term.has("preposition") and not term.has("of"))
        is_name = term.text[0].isupper() and not term.has("month", "date")
        is_word = term.text[0].isalpha() and term.text.lower() not in FILLERS and not term.has("of", *SAYS_NOTHING)
        if is_name if is_setting else is_word or term.has("or"):
            telling.append(term)
    return telling


def _key(term: Term) -> str:
    meaning = term.meaning.effect or (None if term.has("subgroup") else term.meaning.subject)
    return f"={meaning}" if meaning else stem(term.text.split()[-1])


def _counted(terms: list[Term]) -> str:
    """The first plural noun. Deaths and cases are people."""
    noun = next((t for t in terms if t.has("subject", "casualty", "other") or t.text.endswith("s")), terms[0])
    return PEOPLE if noun.meaning.effect else _key(noun)


def _needs(terms: list[Term]) -> tuple[frozenset[str], ...]:
    needs: list[frozenset[str]] = []
    for before, term in zip([None, *terms], terms, strict=False):
        # "23 were killed" has no word for people.
        if not term.has("or") and _key(term) != PEOPLE:
            wanted = frozenset([_key(term)])
            needs.append(wanted | needs.pop() if needs and before and before.has("or") else wanted)
    return tuple(needs)
