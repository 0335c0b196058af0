"""The same as the nightly flow, from files that a user brings."""

from pathlib import Path

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import as_is
from tasks.crawl.local_files import local_reports
from tasks.crawl.raw_store import stored_rows
from tasks.load.attempts import unread_rows
from tasks.settings import Settings


@flow(name="impactlake-add", persist_result=False)
def add_files(settings: Settings, files: list[Path], appeal_code: str | None) -> Run:
    with open_run(settings, "add") as run:
        stored = stored_rows(run.lake, run.record.warnings)
        steps.catch_up(run, unread_rows(run.database, stored.values(), run.readers.version))
        run.show("Reading")
        for reports in steps.batches(local_reports(files, appeal_code, need_appeal=True)):
            steps.keep_files(run, as_is(reports))
            steps.upsert(run, as_is(steps.read(run, as_is(reports))))
        steps.fetch_pcodes(run)
        steps.release(run, steps.build_and_check(run))
    return run
