"""The operations and reports that IFRC lists. Only the fields named here are kept, so no staff contact is."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from urllib.parse import urljoin

from pydantic import BaseModel

from tasks.countries import country_of_report
from tasks.crawl.go_api import GoApi, validated
from tasks.crawl.merge import distinct, listed_source, merged, website_sources
from tasks.crawl.report_kinds import EARLY_ACTION
from tasks.crawl.website import Website
from tasks.errors import ImpactlakeError
from tasks.records import Appeal, Source
from tasks.settings import Selection

WEBSITE = "https://www.ifrc.org"
INTERNATIONAL_APPEAL, FORECAST_BASED_ACTION = 2, 3
# GO files a regional appeal under a region, or under the country of the office that runs it.
REGIONAL_CODE = re.compile(r"MDRS?\d+")


class _Named(BaseModel):
    id: int | None = None
    name: str | None = None
    iso3: str | None = None


class _AppealRow(BaseModel):
    id: int
    code: str
    name: str | None = None
    atype: int | None = None
    dtype: _Named | None = None
    country: _Named | None = None
    start_date: datetime | None = None
    event: int | None = None
    needs_confirmation: bool | None = None
    """The link to the event is GO's unchecked guess."""


class _AppealLink(BaseModel):
    code: str


class _DocumentRow(BaseModel):
    appeal: _AppealLink
    type: str | None = None
    name: str | None = None
    description: str | None = None
    document_url: str | None = None
    document: str | None = None
    created_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Operation:
    """An appeal, with what it takes to find GO's own counts of it."""

    appeal: Appeal
    iso3: str | None
    """None for a regional operation."""
    go_country_id: int | None
    shares_event: bool
    """Another operation in its country has the same GO event."""


@dataclass(frozen=True, slots=True)
class Catalogue:
    appeals: list[Appeal]
    sources: list[Source]
    """Newest first."""
    warnings: list[str]
    operations: list[Operation]
    is_empty: bool
    """GO listed no report at all, though it was asked for every operation."""


def list_catalogue(api: GoApi, selection: Selection, website: Website | None = None) -> Catalogue:
    listed = validated(_AppealRow, api.appeals(), api.warnings)
    every = {str(row.id): _appeal(row) for row in listed if _is_operation(row)}
    countries = {appeal.appeal_code: appeal.iso3 for appeal in every.values()}
    appeals = {key: appeal for key, appeal in every.items() if _is_chosen(appeal.appeal_code, countries, selection)}
    codes = {key: appeal.appeal_code for key, appeal in appeals.items()}
    wanted = set(codes.values())
    rows = validated(_DocumentRow, api.documents(codes), api.warnings)
    if unplaced := sum(not _address(row) for row in rows):
        api.warnings.append(f"GO gives no address for {unplaced:,} of its documents")
    sources = distinct(source for row in rows if (source := _source(row)) and source.appeal_code in wanted)
    is_empty = not (sources or selection.appeals or selection.countries)
    if website:
        is_operation = {row.code.strip().upper(): _is_operation(row) for row in listed}
        found = website_sources(website.rows(selection, list(appeals.values()), api.warnings), is_operation)
        sources = merged(sources, [source for source in found if _is_chosen(source.appeal_code, countries, selection)])
    found_codes = {*countries, *(source.appeal_code for source in sources)}
    known = found_codes | {_country(code, countries) for code in found_codes}
    if unknown := [name for name in (*selection.appeals, *selection.countries) if name not in known]:
        raise ImpactlakeError(f"GO lists no DREF operation or emergency appeal for {', '.join(unknown)}")
    recent = [s for s in sources if not selection.since or (s.published or date.max) >= selection.since]
    on_event = Counter((appeal.go_event_id, _own_country(appeal)) for appeal in every.values())
    operations = [_operation(row, appeals[str(row.id)], on_event) for row in listed if str(row.id) in appeals]
    return Catalogue(list(appeals.values()), recent, api.warnings, operations, is_empty)


def _is_operation(row: _AppealRow) -> bool:
    """DREF operations and emergency appeals. Most early action protocols are filed as DREF operations."""
    is_programme = row.atype == INTERNATIONAL_APPEAL and not row.code.startswith("MDR")
    return not (is_programme or row.atype == FORECAST_BASED_ACTION or EARLY_ACTION.search(row.name or ""))


def _appeal(row: _AppealRow) -> Appeal:
    country = row.country or _Named()
    return Appeal(
        appeal_code=row.code.strip().upper(),
        name=_tidy(row.name),
        iso3=country.iso3 or None,
        country=_tidy(country.name),
        hazard=_tidy(row.dtype.name) if row.dtype else None,
        operation_start=row.start_date.date() if row.start_date else None,
        go_event_id=None if row.needs_confirmation else row.event,
    )


def _own_country(appeal: Appeal) -> str | None:
    return None if REGIONAL_CODE.fullmatch(appeal.appeal_code) else appeal.iso3


def _operation(row: _AppealRow, appeal: Appeal, on_event: Counter[tuple[int | None, str | None]]) -> Operation:
    iso3, event = _own_country(appeal), appeal.go_event_id
    return Operation(appeal, iso3, row.country.id if row.country else None, bool(event) and on_event[event, iso3] > 1)


def _is_chosen(code: str | None, countries: dict[str, str | None], selection: Selection) -> bool:
    if selection.appeals and code not in selection.appeals:
        return False
    return not selection.countries or _country(code, countries) in selection.countries


def _country(code: str | None, countries: dict[str, str | None]) -> str | None:
    """GO's word, or for an operation that only the website has, its code's."""
    return countries[code] if code in countries else country_of_report(code, None, None)


def _address(row: _DocumentRow) -> str:
    address = (row.document_url or "").strip() or (row.document or "").strip()
    with suppress(ValueError):  # the download will record that it is no address
        return address and urljoin(WEBSITE, address)
    return address


def _source(row: _DocumentRow) -> Source | None:
    code, published = row.appeal.code.strip().upper(), row.created_at.date() if row.created_at else None
    return listed_source(code, _address(row), row.name or "", [row.description or ""], row.type, published)


def _tidy(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None
