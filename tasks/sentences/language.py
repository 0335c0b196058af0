"""Tell the language by its function words."""

import re
from collections import Counter

from tasks.lexicon import LANGUAGES, words

UNKNOWN = "und"
# Under this many words, or in a list of figures, there may be no function word at all.
LEAST_WORDS_TO_DOUBT = 40
LEAST_SHARE = 0.06
CLEAR_LEAD = 2


def _votes(text: str) -> tuple[dict[str, int], int]:
    counts = Counter(re.findall(r"[^\W\d_]+", text.lower().replace("é", "e").replace("à", "a")))
    votes = {
        language: sum(counts[word] for word in words(language, "sentences", "function_words")) for language in LANGUAGES
    }
    return votes, counts.total()


def language_of(text: str) -> str:
    """One of LANGUAGES, or UNKNOWN for prose in none of them."""
    votes, total = _votes(text)
    best = max(votes, key=votes.__getitem__)
    is_prose = total >= LEAST_WORDS_TO_DOUBT and total > 6 * len(re.findall(r"\d+", text))
    return UNKNOWN if is_prose and votes[best] < LEAST_SHARE * total else best


def sentence_language(sentence: str, report_language: str) -> str:
    """The report's language, unless the sentence is plainly in another: reports quote their sources."""
    votes, _ = _votes(sentence)
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] >= votes.get(report_language, 0) + CLEAR_LEAD else report_language
