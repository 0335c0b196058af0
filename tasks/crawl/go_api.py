"""Page through IFRC GO's lists without losing rows."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import requests
from pydantic import BaseModel, ValidationError

from tasks.crawl.http import cause_of, fetch
from tasks.errors import ImpactlakeError

PAGE_SIZE = 1000
APPEALS_A_REQUEST = 100
# Their rows are large, and GO gives up on a request after two minutes.
FIELD_REPORTS_A_PAGE = 500
# Enough to find two broken appeals by halving. After that GO is unwell, and a batch that fails is given up whole.
MOST_FAILED_REQUESTS = 16
Row = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


class ApiError(ImpactlakeError):
    def __init__(self, api_url: str, cause: str, status: int | None = None) -> None:
        super().__init__(f"cannot list reports from {api_url}: {cause}")
        self.cause = cause
        self.status = status


class GoApi:
    def __init__(self, session: requests.Session, url: str) -> None:
        self._session = session
        self._url = url
        self._failures: list[ApiError] = []
        self.warnings: list[str] = []

    def appeals(self) -> list[Row]:
        # The default order has ties, so its pages repeat and skip rows.
        rows, count = self._all_pages("appeal/", ordering="code")
        if len(rows) < count:
            self.warnings.append(f"GO counts {count} appeals but listed {len(rows)}")
        return rows

    def documents(self, appeals: dict[str, str]) -> list[Row]:
        """`appeals` maps GO's `id` to the appeal's code. Its `aid` would find another appeal's documents."""
        ids = list(appeals)
        batches = (ids[start : start + APPEALS_A_REQUEST] for start in range(0, len(ids), APPEALS_A_REQUEST))
        rows = [row for batch in batches for row in self._documents_of(batch, appeals)]
        if self._failures and not rows:
            raise self._failures[0]
        return rows

    def _documents_of(self, ids: list[str], codes: dict[str, str]) -> list[Row]:
        """Documents have no stable order, so ask for few enough appeals that one page holds them all."""
        try:
            if len(ids) == 1:
                rows, count = self._all_pages("appeal_document/", appeal=ids[0], ordering="created_at")
                if len(rows) < count:
                    self.warnings.append(f"GO counts {count} documents of {codes[ids[0]]} but listed {len(rows)}")
                return rows
            rows, count = self._page("appeal_document/", appeal=",".join(ids))
            if len(set(map(_identity, rows))) >= count:
                return rows
        except ApiError as error:
            # One unknown id makes the whole request a 400.
            if error.status != requests.codes.bad_request:
                self._failures.append(error)
                if len(ids) == 1 or len(self._failures) > MOST_FAILED_REQUESTS:
                    others = f" and {len(ids) - 1} more appeals" if ids[1:] else ""
                    self.warnings.append(f"cannot list the documents of {codes[ids[0]]}{others}: {error.cause}")
                    return []
            elif len(ids) == 1:
                self.warnings.append(f"GO refused to list the documents of {codes[ids[0]]}")
                return []
        half = len(ids) // 2
        return self._documents_of(ids[:half], codes) + self._documents_of(ids[half:], codes)

    def field_reports(self, country_ids: list[int]) -> Iterator[Row]:
        """Of all countries if none is given. A report on several countries may come once for each."""
        parameters = {"countries__in": ",".join(map(str, country_ids))} if country_ids else {}
        for rows, count in self._pages("field-report/", limit=str(FIELD_REPORTS_A_PAGE), **parameters):
            if count and not rows:
                raise ApiError(self._url, f"the list ends before its {count} rows")
            yield from rows

    def dref_stages(self, code_prefix: str) -> list[Row]:
        """GO's older version answers with a bare array, whole if no page is asked for; its newer one has pages."""
        parameters = {"appeal_code_prefix": code_prefix} if code_prefix else {}
        body = self._get("dref3/", parameters)
        rows, count = self._listed({"count": len(body), "results": body} if isinstance(body, list) else body)
        if len(rows) < count:
            rows, count = self._all_pages("dref3/", **parameters)
        if len(rows) < count:
            raise ApiError(self._url, f"it counts {count} rows but listed {len(rows)}")
        return rows

    def _all_pages(self, path: str, **parameters: str) -> tuple[list[Row], int]:
        pages = list(self._pages(path, **parameters))
        distinct = {_identity(row): row for rows, _ in pages for row in rows}
        return list(distinct.values()), pages[-1][1]

    def _pages(self, path: str, **parameters: str) -> Iterator[tuple[list[Row], int]]:
        # Offsets of our own: `next` can name another scheme or host.
        offset = 0
        while True:
            rows, count = self._page(path, offset=str(offset), **parameters)
            yield rows, count
            offset += len(rows)
            if not rows or offset >= count:
                return

    def _page(self, path: str, **parameters: str) -> tuple[list[Row], int]:
        return self._listed(self._get(path, {"limit": str(PAGE_SIZE), **parameters}))

    def _get(self, path: str, query: dict[str, str]) -> object:
        try:
            return json.loads(fetch(self._session, self._url + path, query, {"Accept": "application/json"}).body)
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            raise ApiError(self._url, cause_of(error), status) from error
        except ValueError as error:
            raise ApiError(self._url, "the answer is not JSON") from error

    def _listed(self, body: object) -> tuple[list[Row], int]:
        match body:
            case {"count": int(count), "results": list(rows)} if all(isinstance(row, dict) for row in rows):
                return rows, count
        raise ApiError(self._url, "the answer is not a list of GO's API")


def _identity(row: Row) -> str:
    return str(row.get("id", row))


def validated(model: type[Model], rows: Iterable[Row], warnings: list[str]) -> list[Model]:
    valid, skipped, problem = [], 0, ""
    for row in rows:
        try:
            valid.append(model.model_validate(row))
        except ValidationError as error:
            skipped, problem = skipped + 1, ".".join(map(str, error.errors()[0]["loc"]))
    if skipped and not valid:
        raise ImpactlakeError(f"GO's API has changed: no row has a usable '{problem}'")
    if skipped:
        warnings.append(f"skipped {skipped} of GO's rows for an unusable field such as '{problem}'")
    return valid
