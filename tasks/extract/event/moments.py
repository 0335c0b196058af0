"""The days and months that a sentence names, each with its year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache

from tasks.dates import DateSpan, find_dates, month_numbers
from tasks.lexicon import entries, fold, word_lists
from tasks.vocabulary import Precision

RANGE_JOINER = r"(?:[-–—/&]|to|and|until|till|through|au|et|al|y(?: el)?|hasta el)"
ORDINAL = r"(?:st|nd|rd|th|er)?"
# "3 to" before "5 May", and "to 5, 2021" after "May 3".
DAY_BEFORE = re.compile(rf"(?<![\w.,:])(\d\d?){ORDINAL} ?{RANGE_JOINER} ?(?:the |le |[A-Z][a-z]+day,? )?$")
DAY_AFTER = re.compile(rf" ?{RANGE_JOINER} ?(\d\d?){ORDINAL}\b(?![.,]\d{{3}}\b)(?:,? ((?:19|20)\d\d)\b)?")
MONTH = re.compile(r"\b([^\W\d_]{3,10})\b(?:,? (?:of |del? )?((?:19|20)\d\d)\b)?")
YEAR_REACH = 30


@dataclass(frozen=True, slots=True)
class Moment:
    start: int
    end: int
    day: date
    """The first of the month, if only the month is named."""
    precision: Precision


def find_moments(sentence: str, language: str, near: date | None, not_after: date | None) -> list[Moment]:
    """A missing year is that of the next date ("28 April to 3 May 2021"), or else fits `near` or `not_after`."""
    days = [own for span in find_dates(sentence) for own in _with_range(sentence, span)]
    spans = sorted([*days, *_months(sentence, language, days)], key=lambda span: span.start)
    moments: list[Moment] = []
    for span in reversed(spans):
        dated = span._replace(day=span.day or 1)
        is_in_range = moments and moments[-1].start - span.end < YEAR_REACH
        if day := dated.to_date(moments[-1].day) if is_in_range else dated.to_date(not_after, near):
            moments.append(Moment(span.start, span.end, day, "day" if span.day else "month"))
    return moments[::-1]


def _with_range(sentence: str, span: DateSpan) -> list[DateSpan]:
    if sentence[span.start].isdigit():
        first = DAY_BEFORE.search(sentence, max(span.start - YEAR_REACH, 0), span.start)
        if first and 0 < int(first[1]) < span.day:
            return [span._replace(start=first.start(), end=first.end(1), day=int(first[1])), span]
    elif not span.year and (last := DAY_AFTER.match(sentence, span.end)) and span.day < int(last[1]) <= 31:
        return [span, DateSpan(last.start(1), last.end(), int(last[2]) if last[2] else None, span.month, int(last[1]))]
    return [span]


@cache
def _full_names(language: str) -> set[str]:
    return {fold(entries(names)[0]) for names in word_lists(language)["months"]}


def _months(sentence: str, language: str, days: list[DateSpan]) -> Iterator[DateSpan]:
    """Months without a day, as spans with day 0."""
    taken = {offset for span in days for offset in range(span.start, span.end)}
    for match in MONTH.finditer(sentence):
        month = month_numbers().get(fold(match[1]))
        # "may" and "march" are English words, and "sept" and "mar" French and Spanish ones.
        is_month = match[2] or (match[1].istitle() if language == "en" else fold(match[1]) in _full_names(language))
        if month and is_month and match.start() not in taken:
            yield DateSpan(match.start(), match.end(), int(match[2]) if match[2] else None, month, 0)
