"""Calendar dates as reports write them."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from tasks.lexicon import LANGUAGES, entries, fold, word_lists

HALF_A_YEAR = timedelta(days=183)


class DateSpan(NamedTuple):
    start: int
    end: int
    year: int | None
    month: int
    day: int

    def to_date(self, not_after: date | None = None, near: date | None = None) -> date | None:
        """The date, if there is such a day. A missing year puts it nearest to `near`, and not after `not_after`."""
        year = self.year
        limits = [limit for limit in (not_after, near and near + HALF_A_YEAR) if limit]
        if year is None and limits:
            last = min(limits)
            year = last.year - ((self.month, self.day) > (last.month, last.day))
        try:
            return date(year, self.month, self.day) if year else None
        except ValueError:
            return None


@cache
def month_numbers() -> dict[str, int]:
    return {
        form: number
        for language in LANGUAGES
        for number, names in enumerate(word_lists(language)["months"], start=1)
        for name in entries(names)
        for form in (name, fold(name))
    }


@cache
def _patterns() -> re.Pattern[str]:
    month = "|".join(sorted(month_numbers(), key=len, reverse=True))
    ordinal = r"(?:st|nd|rd|th|er)?"
    year = r"(?:19|20)\d\d"
    return re.compile(
        rf"""(?<![\w.,/])(?:
            (?P<y1>{year})[-/.](?P<m1>\d\d?)[-/.](?P<d1>\d\d?)(?!\d)
          | (?P<d2>\d\d?)[-/.](?P<m2>\d\d?)[-/.](?P<y2>{year})\b
          | (?P<d3>\d\d?){ordinal}[ -]?(?:of\ |de\ )?(?P<m3>{month})\b(?:\.?,?[ -]?(?:del?\ )?(?P<y3>{year})\b)?
          | (?P<m4>{month})\.?\ (?P<d4>\d\d?){ordinal}\b(?![.,]\d\d\d\b)(?:,?\ ?(?P<y4>{year})\b)?
        )""",
        re.IGNORECASE | re.VERBOSE,
    )


def find_dates(text: str) -> Iterator[DateSpan]:
    """Dates with a day and a month. In digits alone the day comes first, as IFRC writes it."""
    for match in _patterns().finditer(text):
        parts = {name[0]: value for name, value in match.groupdict().items() if value}
        month = int(parts["m"]) if parts["m"].isdigit() else month_numbers().get(fold(parts["m"]), 0)
        day = int(parts["d"])
        if month > 12 and match["m2"]:
            month, day = day, month
        # "20 may have died" and "May 40 people…" are no dates.
        if 1 <= month <= 12 and 1 <= day <= 31 and (parts["m"] != "may" or "y" in parts):
            yield DateSpan(match.start(), match.end(), int(parts["y"]) if "y" in parts else None, month, day)


def first_date(text: str) -> date | None:
    return next((day for span in find_dates(text) if (day := span.to_date())), None)


def typed_date(text: str) -> date:
    """A date that a user typed. Raises ValueError rather than guess between day and month."""
    digits = re.match(r"\s*(\d\d?)[-/.](\d\d?)[-/.]", text)
    if digits and int(digits[1]) != int(digits[2]) and max(int(digits[1]), int(digits[2])) <= 12:
        raise ValueError(f"{text!r} could be day first or month first; write it as YYYY-MM-DD")
    if day := first_date(text):
        return day
    raise ValueError(f"{text!r} is not a date; write it as YYYY-MM-DD")
