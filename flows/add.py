"""The same as the nightly flow, from files that a user brings."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import as_is
from tasks.crawl.local_files import local_reports
from tasks.records import Report
from tasks.settings import Settings

BATCH_REPORTS = 500
BATCH_BYTES = 30_000_000


@flow(name="impactlake-add", persist_result=False)
def add_files(settings: Settings, files: list[Path], appeal_code: str | None) -> Run:
    with open_run(settings, "add") as run:
        run.show("Reading")
        for reports in batches(local_reports(files, appeal_code, need_appeal=True)):
            steps.keep_files(run, as_is(reports))
            steps.upsert(run, as_is(steps.read(run, as_is(reports))))
        steps.fetch_pcodes(run)
        steps.release(run, steps.build_and_check(run))
    return run


def batches(reports: Iterable[Report]) -> Iterator[list[Report]]:
    batch: list[Report] = []
    size = 0
    for report in reports:
        batch.append(report)
        size += len(report.data)
        if len(batch) == BATCH_REPORTS or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
