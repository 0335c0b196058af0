"""What two sentences must share to count as copies. SQL compares them within an operation."""

import re

from tasks.lexicon import american_spelling, fold, words_of_any_language
from tasks.records import content_id

WORD_NUMBER_OR_SIGN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|[%$€£<>≤≥+]")
THOUSANDS_MARK = re.compile(r"(?<=\d)[, ](?=\d{3}(?!\d))")


def fingerprint(sentence: str) -> str:
    """Equal for sentences that differ only in case, accents, spacing, punctuation, spelling or tense.

    Any other word makes a difference, so no number, place or "not" is ever overlooked.
    """
    ignored = words_of_any_language("sentences", "ignored_in_duplicates")
    text = THOUSANDS_MARK.sub("", american_spelling(fold(sentence)))
    tokens = (token for token in WORD_NUMBER_OR_SIGN.findall(text) if token not in ignored)
    return content_id("".join(token if token.isalpha() else f" {token} " for token in tokens))
