"""The operations and reports that GO lists. Only the fields named here are kept, so no staff contact is."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from urllib.parse import urljoin, urlsplit

from pydantic import BaseModel

from tasks.crawl.go_api import GoApi, validated
from tasks.crawl.report_kinds import EARLY_ACTION, kind_of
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


def list_catalogue(api: GoApi, selection: Selection) -> Catalogue:
    listed = validated(_AppealRow, api.appeals(), api.warnings)
    appeals = {str(row.id): _appeal(row) for row in listed if _is_operation(row)}
    on_event = Counter((appeal.go_event_id, _own_country(appeal)) for appeal in appeals.values())
    appeals = _selected(appeals, selection)
    codes = {appeal_id: appeal.appeal_code for appeal_id, appeal in appeals.items()}
    wanted = set(codes.values())
    rows = validated(_DocumentRow, list(api.documents(codes)), api.warnings)
    sources = [source for row in rows if (source := _source(row)) and source.appeal_code in wanted]
    sources.sort(key=lambda source: (source.published or date.min, source.url), reverse=True)
    # One file can be listed under several names; its oldest row stands for it.
    distinct = {(source.appeal_code, source.source_key): source for source in sources}.values()
    recent = [s for s in distinct if not selection.since or (s.published or date.max) >= selection.since]
    operations = [_operation(row, appeals[str(row.id)], on_event) for row in listed if str(row.id) in appeals]
    return Catalogue(list(appeals.values()), recent, api.warnings, operations)


def file_identity(url: str) -> str:
    """The same for every spelling of one file's address."""
    parts = urlsplit(url)
    numbered = re.match(r"/api/downloadfile/\d+", parts.path, re.IGNORECASE)
    path = numbered.group() if numbered else f"{parts.path}?{parts.query}"
    return f"{parts.hostname}{path}".rstrip("?").lower()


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


def _selected(appeals: dict[str, Appeal], selection: Selection) -> dict[str, Appeal]:
    known = {name for appeal in appeals.values() for name in (appeal.appeal_code, appeal.iso3)}
    if unknown := [name for name in (*selection.appeals, *selection.countries) if name not in known]:
        raise ImpactlakeError(f"GO lists no DREF operation or emergency appeal for {', '.join(unknown)}")
    return {
        appeal_id: appeal
        for appeal_id, appeal in appeals.items()
        if (not selection.appeals or appeal.appeal_code in selection.appeals)
        and (not selection.countries or appeal.iso3 in selection.countries)
    }


def _source(row: _DocumentRow) -> Source | None:
    address = (row.document_url or "").strip() or (row.document or "").strip()
    keep, kind = kind_of(row.type, [row.name or "", row.description or "", address.rpartition("/")[2]])
    if not (keep and address):
        return None
    try:
        url = urljoin(WEBSITE, address)
        key = file_identity(url)
    except ValueError:
        url = key = address  # the download will record that it is no address
    published = row.created_at.date() if row.created_at else None
    return Source(key, row.appeal.code.strip().upper(), _tidy(row.name), kind, published, url=url)


def _tidy(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None
