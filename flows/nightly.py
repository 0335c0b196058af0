"""The nightly flow: catalogue, download, read, upsert, check, publish."""

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import as_is
from tasks.settings import Selection, Settings

BATCH_SIZE = 25


@flow(name="impactlake-nightly", persist_result=False)
def nightly(settings: Settings, selection: Selection) -> Run:
    with open_run(settings, "sweep" if selection.sweep else "run") as run:
        listed = steps.catalogue(run, selection)
        unread, wanted = steps.plan(run, as_is(listed), selection)
        steps.catch_up(run, unread)
        run.show("Downloading and reading", len(wanted))
        batches = (wanted[start : start + BATCH_SIZE] for start in range(0, len(wanted), BATCH_SIZE))
        downloads = (steps.download.submit(run, as_is(batch)) for batch in batches)
        downloading = next(downloads, None)
        while downloading:
            rows = downloading.result()
            downloading = next(downloads, None)  # the next batch arrives while this one is read
            steps.read_stored(run, rows)
        steps.go_counts(run, as_is(listed))
        steps.fetch_pcodes(run)
        steps.review(run, as_is(wanted))
        steps.release(run, steps.build_and_check(run))
    return run
