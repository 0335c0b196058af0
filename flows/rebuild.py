"""Read everything in raw/ again, offline, and publish."""

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from flows.steps import step
from tasks.crawl.raw_store import StoredRow
from tasks.learn.teach.models import adopt
from tasks.load.reread import prepare_rereading
from tasks.settings import Settings


@flow(name="impactlake-rebuild", persist_result=False)
def rebuild_lake(settings: Settings, models: list[str] | None = None) -> Run:
    """The lake adopts `models` last of all, so a run that is stopped leaves the model that read the published rows."""
    with open_run(settings, "rebuild", on_draft=True, models=models) as run:
        steps.read_stored(run, plan_reading(run))
        if "://" not in settings.pcodes:
            steps.fetch_pcodes(run)
        elif not run.lake.pcodes.exists():
            run.record.warnings.append("the lake has no P-code list, so places get no P-code; pass --pcodes FILE")
        steps.release_if_changed(run)
        if models is not None:
            adopt(run.lake, models)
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
