"""The nightly flow: catalogue, download, read, upsert, check, publish."""

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import as_is
from tasks.settings import Selection, Settings

BATCH_SIZE = 25


@flow(name="impactlake-nightly", persist_result=False)
def nightly(settings: Settings, selection: Selection) -> Run:
    with open_run(settings, "run") as run:
        listed = steps.catalogue(run, selection)
        sources = steps.plan_downloads(run, as_is(listed), selection.limit)
        appeals = {appeal.appeal_code: appeal for appeal in listed.appeals}
        run.show("Downloading and reading", len(sources))
        batches = (sources[start : start + BATCH_SIZE] for start in range(0, len(sources), BATCH_SIZE))
        downloads = (steps.download.submit(run, as_is(batch), as_is(appeals)) for batch in batches)
        downloading = next(downloads, None)
        while downloading:
            reports = downloading.result()
            downloading = next(downloads, None)  # the next batch arrives while this one is read
            steps.upsert(run, as_is(steps.read(run, as_is(reports))))
        steps.go_counts(run, as_is(listed))
        steps.fetch_pcodes(run)
        steps.release(run, steps.build_and_check(run))
    return run
