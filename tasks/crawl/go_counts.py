"""GO's own counts of people, from field reports and DREF forms. Only the fields named here are kept."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from typing import Annotated

from pydantic import BaseModel, Field, model_validator

from tasks.crawl.catalogue import Operation
from tasks.crawl.go_api import ApiError, GoApi, Row, validated
from tasks.errors import ImpactlakeError

EARLY_WARNING, IMMINENT = 8, "i-DREF"
MINISTRY_OF_HEALTH = 0
# With more than these, a run asks for the whole list.
MOST_COUNTRIES, MOST_PREFIXES = 25, 5
COUNTERS = {"num_": "red_cross", "gov_num_": "government", "other_num_": "other"}
# Each field's effect, and who counted. The counter of an epidemic is named in another field.
COUNT_FIELDS: dict[str, tuple[str, str | None]] = {
    prefix + effect: (effect, counter)
    for prefix, counter in COUNTERS.items()
    for effect in ("dead", "missing", "injured", "displaced", "affected")
} | {"epi_cases": ("sick", None), "epi_num_dead": ("dead", None)}

# A date in an unknown form costs only the date.
Moment = Annotated[datetime | str | None, Field(union_mode="left_to_right")]


@dataclass(frozen=True, slots=True)
class GoCount:
    appeal_code: str
    source: str
    go_record_id: str
    go_event_id: int | None
    stage: str | None
    recorded_at: datetime | None
    countries: list[str]
    go_field: str
    counted_by: str | None
    effect: str
    value: float
    flags: list[str]


@dataclass(frozen=True, slots=True)
class GoCounts:
    appeal_codes: list[str]
    sources: list[str] = field(default_factory=list)
    """Those that answered. `counts` replaces all that they gave before for `appeal_codes`."""
    counts: list[GoCount] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class _Country(BaseModel):
    iso3: str | None = None


class _FieldReport(BaseModel):
    id: int
    event: int | None
    status: int | None
    countries_details: list[_Country]
    report_date: Moment = None
    created_at: Moment = None
    epi_figures_source: int | None = None
    counts: dict[str, int | None]

    @model_validator(mode="before")
    @classmethod
    def _gather_counts(cls, row: Row) -> Row:
        return row | {"counts": {name: row[name] for name in COUNT_FIELDS if row.get(name)}}

    @property
    def countries(self) -> list[str]:
        return sorted({country.iso3 for country in self.countries_details if country.iso3})


class _DrefStage(BaseModel):
    id: str | int
    appeal_id: str | None
    stage: str = Field(pattern=r"^(Application|Operational Update ?\d*|Final Report)$")
    appeal_type: str | None
    country_iso3: str | None = None
    modified_at: Moment = None
    people_affected: int | None
    people_targeted: int | None = None


def list_go_counts(api: GoApi, operations: list[Operation]) -> GoCounts:
    """Never fails for GO's sake: all that went wrong is told in one warning."""
    found = GoCounts([operation.appeal.appeal_code for operation in operations])
    problems = []
    for source, list_counts in {"field_report": _field_report_counts, "dref3": _dref_counts}.items():
        try:
            counts = list_counts(api, operations)
        except ImpactlakeError as error:
            problems.append(f"{source}: {error.cause if isinstance(error, ApiError) else error}")
            continue
        if counts is not None:
            found.sources.append(source)
            found.counts.extend(counts)
    if problems or api.warnings:
        kept = "; the lake keeps those that it has" if problems else ""
        found.warnings.append(f"cannot list all of GO's own counts ({'; '.join(problems + api.warnings)}){kept}")
    return found


def _field_report_counts(api: GoApi, operations: list[Operation]) -> list[GoCount] | None:
    """None if GO listed nothing at all, which is no reason to forget what it listed before."""
    on_event = defaultdict(list)
    for operation in operations:
        if operation.appeal.go_event_id:
            on_event[operation.appeal.go_event_id].append(operation)
    if not on_event:
        return None
    rows = api.field_reports(_country_ids(list(chain(*on_event.values()))))
    reports = {report.id: report for report in validated(_FieldReport, rows, api.warnings)}
    counts = [
        count
        for report in reports.values()
        if report.event and report.status != EARLY_WARNING
        for operation in on_event[report.event]
        if not operation.iso3 or operation.iso3 in report.countries
        for count in _counts_in(report, operation)
    ]
    return counts if reports else None


def _country_ids(operations: list[Operation]) -> list[int]:
    """GO has no filter by event. Empty means all countries."""
    ids = {(operation.go_country_id or 0) if operation.iso3 else 0 for operation in operations}
    return sorted(ids) if all(ids) and len(ids) <= MOST_COUNTRIES else []


def _counts_in(report: _FieldReport, operation: Operation) -> Iterator[GoCount]:
    epidemic_counter = {None: None, MINISTRY_OF_HEALTH: "government"}.get(report.epi_figures_source, "other")
    for name, value in report.counts.items():
        effect, counter = COUNT_FIELDS[name]
        # Authors fill the form with 0 for what they do not know.
        if value and value > 0:
            yield GoCount(
                appeal_code=operation.appeal.appeal_code,
                source="field_report",
                go_record_id=str(report.id),
                go_event_id=report.event,
                stage=None,
                recorded_at=_utc(report.report_date) or _utc(report.created_at),
                countries=report.countries,
                go_field=name,
                counted_by=counter or epidemic_counter,
                effect=effect,
                value=float(value),
                flags=["shared_event"] if operation.shares_event else [],
            )


def _dref_counts(api: GoApi, operations: list[Operation]) -> list[GoCount] | None:
    """None if GO listed nothing at all."""
    codes = {operation.appeal.appeal_code for operation in operations}
    rows = (row for prefix in _code_prefixes(codes) for row in api.dref_stages(prefix))
    stages = {(stage.id, stage.stage): stage for stage in validated(_DrefStage, rows, api.warnings)}
    counts = [
        GoCount(
            appeal_code=code,
            source="dref3",
            go_record_id=str(stage.id),
            go_event_id=None,
            stage=stage.stage,
            recorded_at=_utc(stage.modified_at),
            countries=[stage.country_iso3] if stage.country_iso3 else [],
            go_field="people_affected",
            counted_by="red_cross",
            effect="affected",
            value=float(stage.people_affected),
            flags=["equals_targeted"] if stage.people_affected == stage.people_targeted else [],
        )
        for stage in stages.values()
        if (code := (stage.appeal_id or "").strip().upper()) in codes
        # An imminent DREF counts the people at risk.
        if stage.appeal_type != IMMINENT and stage.people_affected and stage.people_affected > 0
    ]
    return counts if stages else None


def _code_prefixes(codes: set[str]) -> list[str]:
    """For each country its one code, or how its codes start (MDRUG). The empty prefix asks for all."""
    by_country = defaultdict(list)
    for code in sorted(codes):
        by_country[code[:5]].append(code)
    prefixes = [start if others else first for start, (first, *others) in by_country.items()]
    return prefixes if len(prefixes) <= MOST_PREFIXES else [""]


def _utc(moment: datetime | str | None) -> datetime | None:
    if not isinstance(moment, datetime):
        return None
    return (moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None, microsecond=0)
