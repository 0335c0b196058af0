"""The Prefect tasks. Each takes a whole batch, since Prefect's cost is by the task."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar, cast

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from flows.run import Run
from tasks.alerts import suspicions
from tasks.crawl import raw_store
from tasks.crawl.catalogue import Catalogue, list_catalogue
from tasks.crawl.download import download_all, plan_downloads
from tasks.crawl.go_api import GoApi
from tasks.crawl.go_counts import list_go_counts
from tasks.crawl.http import open_session
from tasks.crawl.raw_store import StoredRow, row_id
from tasks.crawl.website import Website
from tasks.errors import ImpactlakeError
from tasks.export.publish import is_altered, publish
from tasks.load.attempts import stale_documents, unread_rows
from tasks.load.built import Build, current_build, inputs_id, note_build
from tasks.load.go_counts import reported_operations, store_go_counts
from tasks.load.models import build_checked_tables, correction_warnings
from tasks.load.upsert import upsert_appeals, upsert_readings
from tasks.locate.pcodes import keep_pcodes
from tasks.records import Reading
from tasks.settings import Selection

FIRST_BATCH, LARGEST_BATCH = 25, 400
# A step can be repeated without harm. Results are large, so Prefect must keep none.
step = task(retries=2, retry_delay_seconds=[1, 2], cache_policy=NO_CACHE, persist_result=False)
# For those that cannot: standard input is read only once, and the readers have waited long enough.
once = task(cache_policy=NO_CACHE, persist_result=False)
Value = TypeVar("Value")


def as_is(value: Value) -> Value:
    """Pass a batch to a task without Prefect walking through each of its records."""
    return cast(Value, quote(value))


def batches(rows: Iterable[StoredRow]) -> Iterator[list[StoredRow]]:
    """The first is small, so that reading starts soon. Later ones are large: the workers stand idle between two."""
    rows, size = iter(rows), FIRST_BATCH
    while batch := list(islice(rows, size)):
        yield batch
        size = min(2 * size, LARGEST_BATCH)


@step
def catalogue(run: Run, selection: Selection) -> Catalogue:
    run.show("Listing reports")
    with run.record.timing("catalogue"), open_session(run.settings) as session:
        website = Website(session, run.settings) if run.settings.website else None
        listed = list_catalogue(GoApi(session, run.settings.api_url), selection, website)
    run.record.listed = len(listed.sources)
    run.record.warnings += listed.warnings
    if listed.is_empty:
        run.record.suspect("GO listed no report")
    return listed


@step
def plan(run: Run, listed: Catalogue, selection: Selection) -> tuple[list[StoredRow], list[StoredRow]]:
    """The rows to read from raw/, and those to download."""
    with run.record.timing("plan"):
        raw_store.store_appeals(run.lake, listed.appeals)
        upsert_appeals(run.database, listed.appeals)
        stored = raw_store.stored_rows(run.lake, run.record.warnings)
        wanted = plan_downloads(run.lake, stored, listed, selection)
        retried = {row_id(row.source) for row in wanted if row.failures}
        kept = (row for key, row in stored.items() if key not in retried)
        return unread_rows(run.database, kept, run.readers.version), wanted


def read_stored(run: Run, rows: list[StoredRow], activity: str = "Reading stored reports") -> None:
    run.show(activity, len(rows))
    for batch in batches(rows):
        read_and_upsert(run, batch)


def read_and_upsert(run: Run, rows: list[StoredRow]) -> None:
    if rows:
        upsert(run, as_is(read(run, as_is(rows))))


@step
def download(run: Run, rows: list[StoredRow]) -> list[StoredRow]:
    """Returns the rows that have something new to read or to record."""
    with run.record.timing("download"), open_session(run.settings) as session:
        downloads = download_all(session, run.lake, rows, run.stopped)
    news = [download.row for download in downloads if download.is_news]
    run.record.downloaded += sum(not row.source.error for row in news)
    run.unconfirmed += sum(bool(download.error) and not download.is_news for download in downloads)
    run.advance(len(downloads) - len(news))
    return news


@once
def read(run: Run, rows: list[StoredRow]) -> list[Reading]:
    """A report whose file is lost stays as it was last read."""
    readings = []
    with run.record.timing("read"):
        for reading in run.readers.read(filter(None, (raw_store.stored_report(run.lake, row) for row in rows))):
            readings.append(reading)
            run.advance()
    return readings


@step
def upsert(run: Run, readings: list[Reading]) -> None:
    with run.record.timing("upsert"):
        upsert_readings(run.database, readings)
    run.record.count(readings)
    run.documents += [reading.document for reading in readings]
    run.save()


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
def review(run: Run, wanted: list[StoredRow]) -> None:
    """What an operator should hear of, though the run goes on."""
    failed_before = {row.source.url for row in wanted if row.failures}
    news = [document for document in run.documents if document.status != "failed" or document.url not in failed_before]
    for sign in suspicions(run.database, news):
        run.record.suspect(sign)
    if run.unconfirmed:
        run.record.warnings.append(f"cannot fetch {run.unconfirmed:,} of the known files again; the lake keeps them")
    if stale := stale_documents(run.database, run.readers.version):
        run.record.warnings.append(f"{stale:,} of the reports stay as an older version read them; raw/ has lost them")


def release_if_changed(run: Run) -> None:
    with run.record.timing("check"):
        inputs = inputs_id(run.database, run.lake)
        build = current_build(run.lake, inputs)
        altered = is_altered(run.lake.current)
    if not build or altered:
        tables, warnings = build_and_check(run)
        run.record.warnings += warnings
        release(run, tables, altered)
        note_build(run.lake, Build(inputs, run.lake.current.resolve().name, warnings, run.corrections_applied))
    else:
        run.record.warnings += build.warnings
        run.corrections_applied = build.corrections_applied


@step
def build_and_check(run: Run) -> tuple[list[str], list[str]]:
    """The tables to publish, and the warnings on corrections."""
    run.show("Building the tables")
    with run.record.timing("check"):
        tables = build_checked_tables(run.database, run.lake)
    run.corrections_applied = len(run.database.table("corrections").filter("is_applied"))
    return tables, correction_warnings(run.database)


@step
def release(run: Run, tables: list[str], altered: bool) -> None:
    run.show("Publishing")
    with run.record.timing("publish"):
        if altered:
            theirs = run.lake.current.resolve() if run.lake.current.is_symlink() else run.lake.releases
            run.record.warnings.append(f"somebody changed the published files; their work is kept in {theirs}")
        run.save()  # first, so that the release's `runs` table holds the run that made it
        run.published = publish(run.database, run.lake, tables, run.record.run_id, force=altered)
