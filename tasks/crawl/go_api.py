"""Page through IFRC GO's lists without losing rows."""

from collections.abc import Iterator
from typing import Any

import requests

from tasks.crawl.http import cause_of
from tasks.errors import ImpactlakeError

PAGE_SIZE = 1000
APPEALS_A_REQUEST = 100
Row = dict[str, Any]


class ApiError(ImpactlakeError):
    def __init__(self, api_url: str, cause: str, status: int | None = None) -> None:
        super().__init__(f"cannot list reports from {api_url}: {cause}")
        self.status = status


class GoApi:
    def __init__(self, session: requests.Session, url: str) -> None:
        self._session = session
        self._url = url
        self.warnings: list[str] = []

    def appeals(self) -> list[Row]:
        # The default order has ties, so its pages repeat and skip rows.
        rows, count = self._all_pages("appeal/", ordering="code")
        if len(rows) < count:
            self.warnings.append(f"GO counts {count} appeals but listed {len(rows)}")
        return rows

    def documents(self, appeals: dict[str, str]) -> Iterator[Row]:
        """`appeals` maps GO's `id` to the appeal's code. Its `aid` would find another appeal's documents."""
        ids = list(appeals)
        for start in range(0, len(ids), APPEALS_A_REQUEST):
            yield from self._documents_of(ids[start : start + APPEALS_A_REQUEST], appeals)

    def _documents_of(self, ids: list[str], codes: dict[str, str]) -> list[Row]:
        """Documents have no stable order, so ask for few enough appeals that one page holds them all."""
        try:
            if len(ids) == 1:
                rows, count = self._all_pages("appeal_document/", appeal=ids[0], ordering="created_at")
                if len(rows) < count:
                    self.warnings.append(f"GO counts {count} documents of {codes[ids[0]]} but listed {len(rows)}")
                return rows
            rows, count = self._page("appeal_document/", appeal=",".join(ids))
            if len({row.get("id") for row in rows}) >= count:
                return rows
        except ApiError as error:
            # One unknown id makes the whole request a 400.
            if error.status != requests.codes.bad_request:
                raise
            if len(ids) == 1:
                self.warnings.append(f"GO refused to list the documents of {codes[ids[0]]}")
                return []
        half = len(ids) // 2
        return self._documents_of(ids[:half], codes) + self._documents_of(ids[half:], codes)

    def _all_pages(self, path: str, **parameters: str) -> tuple[list[Row], int]:
        # Offsets of our own: `next` can name another scheme or host.
        distinct: dict[object, Row] = {}
        offset = 0
        while True:
            rows, count = self._page(path, offset=str(offset), **parameters)
            distinct |= {row.get("id"): row for row in rows}
            offset += len(rows)
            if not rows or offset >= count:
                return list(distinct.values()), count

    def _page(self, path: str, **parameters: str) -> tuple[list[Row], int]:
        query = {"limit": str(PAGE_SIZE), **parameters}
        try:
            response = self._session.get(self._url + path, params=query, headers={"Accept": "application/json"})
            response.raise_for_status()
            body = response.json()
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            raise ApiError(self._url, cause_of(error), status) from error
        match body:
            case {"count": int(count), "results": list(rows)} if all(isinstance(row, dict) for row in rows):
                return rows, count
        raise ApiError(self._url, "the answer is not a list of GO's API")
