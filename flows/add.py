"""The same as the nightly flow, from files that a user brings."""

from collections.abc import Callable, Iterable

from prefect import flow

from flows import steps
from flows.run import Run, open_run
from tasks.crawl.added import Again, keep_added
from tasks.crawl.raw_store import StoredRow, forget_row, row_id, stored_rows
from tasks.load.attempts import unread_rows
from tasks.load.upsert import forget_sources
from tasks.records import Report
from tasks.settings import Settings

# A function, since Prefect stores a flow's parameters: it takes neither many paths nor a name that is not UTF-8.
Reports = Callable[[], Iterable[Report]]
MOST_LEFT_OUT = 5


@flow(name="impactlake-add", persist_result=False)
def add_files(settings: Settings, reports: Reports, again: Again | None) -> Run:
    with open_run(settings, "add") as run:
        steps.read_stored(run, keep_files(run, reports, again), "Reading")
        steps.fetch_pcodes(run)
        steps.release_if_changed(run)
    return run


@steps.once
def keep_files(run: Run, reports: Reports, again: Again | None) -> list[StoredRow]:
    """Returns the rows to read: what an earlier run left unread, and then the new ones."""
    run.show("Storing the files")
    with run.record.timing("store"):
        stored = stored_rows(run.lake, run.record.warnings)
        added = keep_added(run.lake, reports(), stored, again)
        forget_sources(run.database, [row_id(row.source) for row in added.replaced])
        for row in added.replaced:
            forget_row(run.lake, row)
    run.record.listed = len(added.rows)
    if added.left_out:
        run.record.warnings += added.left_out[:MOST_LEFT_OUT]
        advice = "`--again replace` puts them in place of the earlier ones, and `--again keep` beside them"
        run.record.warnings.append(f"left out {len(added.left_out):,} of the reports: {advice}")
    handled = {row_id(row.source) for row in (*added.rows, *added.replaced)}
    others = (row for key, row in stored.items() if key not in handled)
    return [*unread_rows(run.database, others, run.readers.version), *added.rows]
