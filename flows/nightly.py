"""The nightly flow: catalogue, download, read, upsert, check, publish."""

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import as_is
from tasks.settings import Selection, Settings


@flow(name="impactlake-nightly", persist_result=False)
def nightly(settings: Settings, selection: Selection) -> Run:
    with open_run(settings, "sweep" if selection.sweep else "run") as run:
        listed = steps.catalogue(run, selection)
        unread, wanted = steps.plan(run, as_is(listed), selection)
        steps.read_stored(run, unread)
        run.show("Downloading and reading", len(wanted))
        downloads = (steps.download.submit(run, as_is(batch)) for batch in steps.batches(wanted))
        downloading = next(downloads, None)
        while downloading:
            rows = downloading.result()
            downloading = next(downloads, None)  # the next batch arrives while this one is read
            steps.read_and_upsert(run, rows)
        steps.go_counts(run, as_is(listed))
        steps.fetch_pcodes(run)
        steps.review(run, as_is(wanted))
        steps.release_if_changed(run)
    return run
