"""Tell the hazard by its words. sql/models/ maps each to GLIDE's, EM-DAT's and Montandon's codes."""

import re
from collections.abc import Iterator
from functools import cache

from tasks.lexicon import fold, list_names


@cache
def _pattern() -> re.Pattern[str]:
    longest_first = sorted(list_names("hazards"), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")


def hazards_in(text: str) -> Iterator[str]:
    folded = " ".join(map(fold, text.split()))
    return (list_names("hazards")[phrase] for phrase in _pattern().findall(folded))
