"""Read everything in raw/ again, offline, and publish."""

from dataclasses import replace

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import step
from tasks.crawl.raw_store import StoredRow, stored_report
from tasks.load.reread import prepare_rereading
from tasks.records import Report
from tasks.settings import Settings

LOST = "its file in raw/ is missing or damaged"


@flow(name="impactlake-rebuild", persist_result=False)
def rebuild_lake(settings: Settings) -> Run:
    with open_run(settings, "rebuild", on_draft=True) as run:
        rows = plan_reading(run)
        run.show("Reading", len(rows))
        again = (stored_report(run.lake, row) or Report(replace(row.source, error=LOST)) for row in rows)
        steps.read_and_upsert(run, again)
        if "://" not in settings.pcodes:
            steps.fetch_pcodes(run)
        elif not run.lake.pcodes.exists():
            run.record.warnings.append("the lake has no P-code list, so places get no P-code; pass --pcodes FILE")
        steps.release(run, steps.build_and_check(run))
    return run


@step
def plan_reading(run: Run) -> list[StoredRow]:
    run.show("Listing the stored files")
    with run.record.timing("store"):
        rows, kept = prepare_rereading(run.database, run.lake)
    if kept:
        run.record.warnings.append(f"raw/ has no intact file for {kept:,} of the reports; they stay as last read")
    run.record.listed = len(rows)
    return rows
