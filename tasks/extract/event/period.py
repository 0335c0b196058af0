"""When the disaster first struck or did harm, and when it ended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from tasks.extract.analysis import Analysis
from tasks.extract.event.moments import RANGE_JOINER, Moment, find_moments
from tasks.extract.timing import Timeline, year_at
from tasks.hazards import hazards_in
from tasks.lexicon import phrase_pattern
from tasks.vocabulary import Precision

# How long before and after the cover's date the disaster may have begun. Droughts and epidemics lead by months.
LONGEST_LEAD = timedelta(days=400)
# A date before this must be told as a beginning or with harm: otherwise it is a season's or a forecast's.
LONGEST_PLAIN_LEAD = timedelta(days=50)
LONGEST_DELAY = timedelta(days=45)
# How much earlier than its opening date a description may go back to tell of first harm.
LONGEST_FLASHBACK = timedelta(days=75)
CUE_CHARACTERS = 45
RANGE = re.compile(rf",? ?{RANGE_JOINER} ?(?:the |le |el |[A-Z][a-z]+day,? )?")


@dataclass(frozen=True, slots=True)
class Period:
    start_date: date | None = None
    start_precision: Precision | None = None
    end_date: date | None = None


class _Dated(NamedTuple):
    analysis: Analysis
    moment: Moment
    following: Moment | None

    def follows(self, cue: str) -> bool:
        before = self.analysis.text[max(self.moment.start - CUE_CHARACTERS, 0) : self.moment.start]
        return bool(phrase_pattern("event", cue, r"\W*(?:(?:the|le|el|[a-z]+day)\W+){0,2}$").search(before))

    def has(self, cue: str) -> bool:
        return bool(phrase_pattern("event", cue).search(self.analysis.text))


def period_of(analyses: list[Analysis], timeline: Timeline) -> Period:
    dates = list(_dates(analyses, timeline))
    onsets = [dated for dated in dates if _is_onset(dated, timeline)]
    if not onsets:
        return Period() if timeline.disaster_date else _roughly(analyses, dates, timeline)
    # A storm's track is told from where it formed.
    struck = [dated for dated in onsets if dated.has("struck") or _does_harm(dated)]
    opening = struck[0] if struck and "cyclone" in hazards_in(onsets[0].analysis.text) else onsets[0]
    firsts = [*struck, *(dated for dated in dates if dated.has("onset") and not dated.follows("not_onset"))]
    earlier = [d for d in firsts if opening.moment.day - LONGEST_FLASHBACK <= d.moment.day < opening.moment.day]
    first = min([opening, *earlier], key=lambda dated: dated.moment.day)
    # "Floods came in March. On 3 March…"
    month = first.moment.day.replace(day=1)
    in_month = (d for d in onsets if d.moment.precision == "day" and d.moment.day.replace(day=1) == month)
    start = next(in_month, first) if first.moment.precision == "month" and not first.follows("since") else first
    if (
        (cover := timeline.disaster_date)
        and f"{cover:%m%d}" == f"{start.moment.day:%m%d}"
        and cover != start.moment.day
    ):
        return Period()  # a slip in the year
    return Period(start.moment.day, start.moment.precision, _end(start, dates, onsets))


def _roughly(analyses: list[Analysis], dates: list[_Dated], timeline: Timeline) -> Period:
    """With no cover to go by: the month of the first recent date, or else the year in which the hazard struck."""
    for dated in dates:
        if _is_recent(dated.moment.day, timeline) and not dated.has("habitual"):
            return Period(dated.moment.day.replace(day=1), "month")
    for analysis in analyses:
        years = (year_at(analysis.terms, index) for index in range(len(analysis.terms)))
        for year in filter(None, years if any(hazards_in(analysis.text)) else ()):
            if _is_recent(date(year, 1, 1), timeline):
                return Period(date(year, 1, 1), "year")
    return Period()


def _dates(analyses: list[Analysis], timeline: Timeline) -> Iterator[_Dated]:
    near = timeline.disaster_date
    for analysis in analyses:
        moments = find_moments(analysis.text, analysis.language, near, timeline.published)
        if not near and not timeline.published and timeline.disaster_year and not moments:
            moments = find_moments(analysis.text, analysis.language, None, date(timeline.disaster_year, 12, 31))
        # The town of 25 de Mayo.
        moments = [
            m for m in moments if not any(name.start <= m.start and m.end <= name.end for name in analysis.names)
        ]
        yield from (_Dated(analysis, *pair) for pair in zip(moments, [*moments[1:], None], strict=False))


def _is_recent(day: date, timeline: Timeline) -> bool:
    if cover := timeline.disaster_date:
        return cover - LONGEST_LEAD <= day <= cover + LONGEST_DELAY
    return day.year >= (timeline.disaster_year or 0) - 1 and day <= (timeline.published or date.max)


def _does_harm(dated: _Dated) -> bool:
    return any(term.has("effect", "casualty") and not term.has("forecast") for term in dated.analysis.terms)


def _is_onset(dated: _Dated, timeline: Timeline) -> bool:
    if not _is_recent(dated.moment.day, timeline) or dated.follows("not_onset") or dated.has("habitual"):
        return False
    if any(term.has("earlier", "elsewhere") for term in dated.analysis.terms):
        return False
    is_long_before = timeline.disaster_date and dated.moment.day < timeline.disaster_date - LONGEST_PLAIN_LEAD
    if is_long_before and not (dated.follows("since") or dated.has("onset") or _does_harm(dated)):
        return False
    is_announcement = dated.has("announcement") and not (dated.follows("since") or dated.has("onset"))
    names_disaster = dated.has("struck") or dated.has("weather") or any(hazards_in(dated.analysis.text))
    return not is_announcement and (names_disaster or _does_harm(dated))


def _end(start: _Dated, dates: list[_Dated], onsets: list[_Dated]) -> date | None:
    """A day on which it is said to have ended, or the end of the range of days in which it struck."""
    later = [d for d in dates if d.moment.precision == "day" and d.moment.day >= start.moment.day]
    if ended := [dated.moment.day for dated in later if dated.follows("ended")]:
        return max(ended)
    last = start.following
    if not (last and last.precision == "day" and RANGE.fullmatch(start.analysis.text, start.moment.end, last.start)):
        return None
    # "From 1 January to 5 May, 300 cases were recorded" gives the span of a count.
    is_count = any(c.guess and c.guess.effect == "sick" for c in start.analysis.candidates)
    struck_again = any(dated.moment.day > last.day for dated in onsets)
    return None if is_count or struck_again or last.day < start.moment.day else last.day
