"""Tell the language by its function words and its words for harm."""

import re
from collections import Counter
from functools import cache

from tasks.lexicon import LANGUAGES, fold, word_lists, words

UNKNOWN = "und"
# Under this many words, or in a list of figures, there may be no function word at all.
LEAST_WORDS_TO_DOUBT = 40
LEAST_SHARE = 0.08
CLEAR_LEAD = 2
LEAST_FOREIGN_WORDS = 2
LAST_LATIN_LETTER = "\u024f"
TELLING_SECTIONS = ("subjects", "subgroups", "casualties", "verbs", "states")


def _word_counts(text: str) -> Counter[str]:
    return Counter(map(fold, re.findall(r"[^\W\d_]+", text)))


@cache
def _telling_words(language: str) -> frozenset[str]:
    harm = (words(language, section, name) for section in TELLING_SECTIONS for name in word_lists(language)[section])
    return words(language, "sentences", "function_words").union(*harm)


def _vote(counts: Counter[str], telling: frozenset[str]) -> int:
    return sum(counts[word] for word in telling.intersection(counts))


def _votes(text: str, counts: Counter[str]) -> dict[str, float]:
    """A letter such as ñ breaks a tie."""
    return {
        language: _vote(counts, _telling_words(language))
        + any(letter in text for letter in word_lists(language)["sentences"]["own_letters"]) / 2
        for language in LANGUAGES
    }


def language_of(text: str) -> str:
    """One of LANGUAGES, or UNKNOWN for prose in none of them."""
    counts = _word_counts(text)
    votes, total = _votes(text, counts), counts.total()
    best = max(votes, key=votes.__getitem__)
    is_prose = total >= LEAST_WORDS_TO_DOUBT and total > 6 * len(re.findall(r"\d+", text))
    is_other_script = sum(number for word, number in counts.items() if word[:1] > LAST_LATIN_LETTER) > total / 2
    foreign = (words("unread", "function_words", name) for name in word_lists("unread")["function_words"])
    is_foreign = any(
        len(telling.intersection(counts)) >= LEAST_FOREIGN_WORDS and _vote(counts, telling) > votes[best]
        for telling in foreign
    )
    return UNKNOWN if is_other_script or is_foreign or (is_prose and votes[best] < LEAST_SHARE * total) else best


def sentence_language(sentence: str, report_language: str) -> str:
    """The report's language, unless the sentence is plainly in another: reports quote their sources."""
    votes = _votes(sentence, _word_counts(sentence))
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] >= votes.get(report_language, 0) + CLEAR_LEAD else report_language
