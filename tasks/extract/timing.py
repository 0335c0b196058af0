"""When a figure holds: whether it is this disaster's, a forecast or background, and its as-of date."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from tasks.dates import find_dates, month_numbers
from tasks.extract.link.sentence import REACH
from tasks.extract.terms import Terms
from tasks.lexicon import fold
from tasks.vocabulary import FigureStatus

YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# A disaster dated early in a year often began in the last months of the year before.
FIRST_LATE_MONTH = 9
LATEST_AS_OF = timedelta(days=60)


@dataclass(frozen=True, slots=True)
class Timeline:
    """What the report as a whole says about time."""

    disaster_year: int | None = None
    published: date | None = None
    disaster_date: date | None = None


def timeline_of(text: str, disaster_date: date | None, published: date | None) -> Timeline:
    if disaster_date:
        return Timeline(disaster_date.year, published, disaster_date)
    # A description tells its own disaster by the day, and earlier ones by the year.
    years = [span.year for span in find_dates(text) if span.year]
    latest = published.year if published else max(years, default=0)
    recent = [year for year in years if year >= latest - (3 if published else 1)]
    mentioned = [
        int(year) for year in re.findall(r"(?:[IiEe]n|[a-z]{2}(?:ry|ch|il|ne|ly|st|er)|May) ((?:19|20)\d\d)\b", text)
    ]
    fallback = published.year - 1 if published else max(mentioned, default=None)
    return Timeline(min(recent, default=fallback), published)


def status_of(terms: Terms, number: int, verb: int, timeline: Timeline, after_background: bool) -> FigureStatus:
    """`number` and `verb` are the indexes of the count and of the word that says what happened."""
    first, last = sorted((number, verb))
    start, end = _clause(terms, first, last)
    # "…a risk of floods, which affected 200 families": the risk is not what the last clause is about.
    asides = [i for i in range(start, first) if terms[i].has("relative") and terms.at(i - 1).has("comma")]
    if any(term.has("forecast") for term in terms[max([start, *asides]) : last + 1]):
        return "forecast"
    # "Compared with" is itself the boundary before its clause.
    cues = terms[max(start - 1, 0) : end]
    if any(term.has("elsewhere") for term in cues):
        return "earlier"
    if any(term.has("earlier") for term in cues) and not any(term.has("current") for term in terms[start : last + 1]):
        return "earlier"
    if terms.at(start - 1).has("when") and terms.at(terms.skip(start - 2, "comma", step=-1)).has("year"):
        year = terms.skip(start - 2, "comma", step=-1)
        if int(terms[year].text) != timeline.disaster_year or terms.at(year - 1).has("since"):
            return "earlier"
    dated = _nearest_year(terms, number, start, end)
    if dated is not None:
        return "earlier" if is_past(terms, dated, timeline) else "observed"
    return (
        "earlier"
        if after_background and not any(term.has("current", "date", "month") for term in terms)
        else "observed"
    )


def is_background(terms: Terms, timeline: Timeline) -> bool:
    """Whether the sentence is set wholly in an earlier year, so that the next one may go on about it."""
    dated = [index for index in range(len(terms)) if year_at(terms, index)]
    opens_on_it = bool(dated) and dated[0] <= 4
    return opens_on_it and all(is_past(terms, index, timeline) for index in dated)


def as_of(terms: Terms, index: int, timeline: Timeline) -> date | None:
    """The date after "as of" or "by" that is nearest to the count at `index`."""
    nearby = range(max(index - REACH, 0), min(index + REACH // 2, len(terms)))
    dated = [
        i for i in nearby if terms[i].has("date") and terms.at(terms.skip(i - 1, "determiner", step=-1)).has("as_of")
    ]
    if not dated:
        return None
    span = next(find_dates(terms[min(dated, key=lambda i: abs(i - index))].text), None)
    day = span and span.to_date(timeline.published, None if timeline.published else timeline.disaster_date)
    # A report can be dated a little before its last figures; much more is a slip.
    return None if day and timeline.published and day > timeline.published + LATEST_AS_OF else day


def _clause(terms: Terms, first: int, last: int) -> tuple[int, int]:
    start, end = first, last + 1
    while start > first - REACH and not terms.at(start - 1).has("boundary"):
        start -= 1
    while end < last + REACH and not terms.at(end).has("boundary", "comma", "close"):
        end += 1
    return start, end


def year_at(terms: Terms, index: int) -> int | None:
    match = YEAR.search(terms[index].text) if terms[index].has("year", "date") else None
    return int(match.group()) if match else None


def _nearest_year(terms: Terms, index: int, start: int, end: int) -> int | None:
    """The index of the year that dates the count: in its clause, or else the last one before."""
    in_clause = [i for i in range(start, end) if year_at(terms, i)]
    if in_clause:
        return min(in_clause, key=lambda i: abs(i - index))
    return next((i for i in range(start - 1, max(start - REACH, -1), -1) if year_at(terms, i)), None)


def is_past(terms: Terms, index: int, timeline: Timeline) -> bool:
    year = year_at(terms, index)
    if not year or not timeline.disaster_year or year >= timeline.disaster_year:
        return False
    lead = terms[max(index - 4, 0) : index]
    # "Since 2015" runs up to now, and so does "2015-2016" if it ends in the disaster's year.
    ends_later = any(str(timeline.disaster_year) in term.text for term in terms[index + 1 : index + 5])
    if ends_later or any(term.has("since") and not term.has("between") for term in lead):
        return False
    words = re.findall(r"\w+", fold(f"{terms.at(index - 1).text} {terms[index].text}"))
    month = max(month_numbers().get(word, 0) for word in words)
    return year < timeline.disaster_year - 1 or month < FIRST_LATE_MONTH
