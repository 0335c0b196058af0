"""The Prefect tasks. Each takes a whole batch, since Prefect's cost is by the task."""

from typing import TypeVar, cast

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from flows.run import Run
from tasks.crawl import raw_store
from tasks.crawl.catalogue import Catalogue, list_catalogue
from tasks.crawl.download import download_all
from tasks.crawl.go_api import GoApi
from tasks.crawl.go_counts import list_go_counts
from tasks.crawl.http import open_session
from tasks.errors import ImpactlakeError
from tasks.export.publish import publish
from tasks.load.go_counts import reported_operations, store_go_counts
from tasks.load.models import build_checked_tables, correction_warnings
from tasks.load.upsert import lacking, upsert_appeals, upsert_readings
from tasks.locate.pcodes import keep_pcodes
from tasks.records import Appeal, Reading, Report, Source
from tasks.settings import Selection

# Every step can be repeated without harm. Results hold whole PDFs, so Prefect must keep none.
step = task(retries=2, retry_delay_seconds=[1, 2], cache_policy=NO_CACHE, persist_result=False)
Value = TypeVar("Value")


def as_is(value: Value) -> Value:
    """Pass a batch to a task without Prefect walking through each of its records."""
    return cast(Value, quote(value))


@step
def catalogue(run: Run, selection: Selection) -> Catalogue:
    run.show("Listing reports")
    with run.record.timing("catalogue"), open_session(run.settings) as session:
        listed = list_catalogue(GoApi(session, run.settings.api_url), selection)
    run.record.listed = len(listed.sources)
    run.record.warnings += listed.warnings
    return listed


@step
def plan_downloads(run: Run, listed: Catalogue, limit: int | None) -> list[Source]:
    with run.record.timing("upsert"):
        raw_store.store_appeals(run.lake, listed.appeals)
        upsert_appeals(run.database, listed.appeals)
        return lacking(run.database, listed.sources)[:limit]


@step
def download(run: Run, sources: list[Source], appeals: dict[str, Appeal]) -> list[Report]:
    with run.record.timing("download"), open_session(run.settings) as session:
        stored = {source: raw_store.stored_pdf(run.lake, source) for source in sources}
        fetched = download_all(session, [source for source, report in stored.items() if not report])
        for report in fetched:
            raw_store.store(run.lake, report, appeals[str(report.source.appeal_code)])
    run.record.downloaded += sum(not report.source.error for report in fetched)
    return [*filter(None, stored.values()), *fetched]


@step
def keep_files(run: Run, reports: list[Report]) -> None:
    with run.record.timing("store"):
        for report in reports:
            raw_store.store(run.lake, report)
    run.record.listed += len(reports)


@step
def read(run: Run, reports: list[Report]) -> list[Reading]:
    readings = []
    with run.record.timing("read"):
        for reading in run.readers.read(reports):
            readings.append(reading)
            run.advance()
    return readings


@step
def upsert(run: Run, readings: list[Reading]) -> None:
    with run.record.timing("upsert"):
        upsert_readings(run.database, readings)
    run.record.count(readings)
    run.documents += [reading.document for reading in readings]


@step
def go_counts(run: Run, listed: Catalogue) -> None:
    run.show("Listing GO's own counts")
    with run.record.timing("go_counts"), open_session(run.settings) as session:
        operations = reported_operations(run.database, listed.operations)
        found = list_go_counts(GoApi(session, run.settings.api_url), operations)
        store_go_counts(run.database, run.lake, found)
    run.record.warnings += found.warnings


@step
def fetch_pcodes(run: Run) -> None:
    """Places are matched when the tables are built, so a list that comes later fills them in."""
    try:
        with run.record.timing("pcodes"):
            keep_pcodes(run.lake, run.settings)
    except ImpactlakeError as error:
        outcome = "the lake's list is used" if run.lake.pcodes.exists() else "places get no P-code until a run has it"
        run.record.warnings.append(f"cannot use the P-code list {run.settings.pcodes}: {error}; {outcome}")


@step
def build_and_check(run: Run) -> list[str]:
    run.show("Building the tables")
    with run.record.timing("check"):
        tables = build_checked_tables(run.database, run.lake)
    run.record.warnings += correction_warnings(run.database)
    run.corrections_applied = len(run.database.table("corrections").filter("is_applied"))
    return tables


@step
def release(run: Run, tables: list[str]) -> None:
    run.show("Publishing")
    # Saved first, so that the release's `runs` table holds the run that made it.
    run.record.save(run.lake, "done")
    with run.record.timing("publish"):
        run.published = publish(run.database, run.lake, tables, run.record.run_id)
