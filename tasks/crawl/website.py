"""The list of reports on IFRC's website, which has what GO's lacks."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from urllib.parse import urljoin
from urllib.robotparser import RobotFileParser

import requests
from pydantic import TypeAdapter, ValidationError

from tasks.crawl.http import cause_of, fetch
from tasks.crawl.website_page import ChangedMarkupError, WebsiteRow, parse_page
from tasks.lake import Lake, write_whole
from tasks.records import Appeal
from tasks.settings import Selection, Settings

NIGHTLY_PAGES = 3
MOST_PAGES = 2_000
# The unfiltered list ends here. Older rows are found by their appeal's code.
LISTED_AT_MOST = 10_000
OLD_APPEALS_A_SWEEP = 300


@dataclass
class _Seen:
    rows: list[WebsiteRow] = field(default_factory=list)
    asked_codes: list[str] = field(default_factory=list)


_SEEN = TypeAdapter(_Seen)


class Website:
    """raw/ keeps the rows once seen, so that a download that failed is tried again when its row is pages back."""

    def __init__(self, session: requests.Session, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self._path = Lake(settings.lake).raw / "website.json"
        seen = _Seen()
        with suppress(FileNotFoundError, ValidationError):  # the next sweep sees them all again
            seen = _SEEN.validate_json(self._path.read_bytes())
        self._rows = {(row.code, row.url): row for row in seen.rows}
        self._asked = seen.asked_codes
        self._next_request = 0.0

    def rows(self, selection: Selection, appeals: list[Appeal], warnings: list[str]) -> list[WebsiteRow]:
        """Never fails for the website's sake."""
        before = dict(self._rows), list(self._asked)
        try:
            self._check_robots()
            if selection.appeals:
                for code in selection.appeals:
                    self._read_appeal(code)
            elif selection.sweep:
                self._read_all(appeals)
            else:
                self._read_newest()
        except (requests.RequestException, ChangedMarkupError, ValueError) as error:
            cause = cause_of(error) if isinstance(error, requests.RequestException) else error
            warnings.append(f"cannot read the website's list {self._settings.website} ({cause}); going on with the API")
        if (self._rows, self._asked) != before:
            write_whole(self._path, _SEEN.dump_json(_Seen(list(self._rows.values()), self._asked)))
        return list(self._rows.values())

    def _check_robots(self) -> None:
        url, rules = self._settings.website, RobotFileParser()
        with suppress(requests.HTTPError):
            rules.parse(fetch(self._session, urljoin(url, "/robots.txt")).body.decode(errors="replace").splitlines())
            if not rules.can_fetch(self._settings.user_agent, f"{url}?page=0"):
                raise requests.RequestException("its robots.txt forbids it")

    def _read_newest(self) -> None:
        for rows in islice(self._pages(), NIGHTLY_PAGES):
            if not self._keep(rows):
                return

    def _read_all(self, appeals: list[Appeal]) -> None:
        dates = []
        for rows in self._pages():
            self._keep(rows)
            dates += [row.published or date.max for row in rows]
        if len(dates) >= LISTED_AT_MOST:
            reached, asked = min(dates), set(self._asked)
            old = [(a.operation_start, a.appeal_code) for a in appeals if (a.operation_start or date.max) <= reached]
            for code in [code for _, code in sorted(old, reverse=True) if code not in asked][:OLD_APPEALS_A_SWEEP]:
                self._read_appeal(code)
                self._asked.append(code)

    def _read_appeal(self, code: str) -> None:
        for rows in self._pages(appeal_code=code):
            self._keep(rows)
            if not any(code in row.code.upper() for row in rows):
                return  # the filter is ignored

    def _keep(self, rows: list[WebsiteRow]) -> bool:
        """Whether any was new."""
        known = len(self._rows)
        self._rows |= {(row.code, row.url): row for row in rows}
        return len(self._rows) > known

    def _pages(self, **filters: str) -> Iterator[list[WebsiteRow]]:
        url, previous = self._settings.website, None
        for page in range(MOST_PAGES):
            time.sleep(max(self._next_request - time.monotonic(), 0))
            html = fetch(self._session, url, {**filters, "page": str(page)}).body
            self._next_request = time.monotonic() + self._settings.listing_pause
            rows, last_page = parse_page(html, url)
            if not rows and ((page == 0 and not filters) or (previous and page <= previous[1])):
                raise ChangedMarkupError(f"page {page} has no table of reports")
            if previous and rows == previous[0]:
                raise ChangedMarkupError(f"page {page} repeats the one before")
            if not rows:
                return
            yield rows
            previous = rows, last_page or 0
