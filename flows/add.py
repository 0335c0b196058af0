"""The same as the nightly flow, from files that a user brings."""

from pathlib import Path

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import as_is
from tasks.crawl.raw_store import stored_rows
from tasks.load.attempts import unread_rows
from tasks.settings import Settings


@flow(name="impactlake-add", persist_result=False)
def add_files(settings: Settings, files: list[Path], appeal_code: str | None) -> Run:
    with open_run(settings, "add") as run:
        stored = stored_rows(run.lake, run.record.warnings)
        steps.read_stored(run, unread_rows(run.database, stored.values(), run.readers.version))
        steps.read_stored(run, steps.keep_files(run, as_is(files), appeal_code), "Reading")
        steps.fetch_pcodes(run)
        steps.release_if_changed(run)
    return run
