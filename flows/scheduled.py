"""The nightly flow as a deployment runs it: its settings come from the environment, and its summary goes to the log."""

import logging

from prefect import flow

from flows.nightly import nightly
from tasks.history import one_line
from tasks.processes import watch_this_process
from tasks.settings import Selection, settings_from_environment


@flow(name="impactlake", persist_result=False)
def scheduled(sweep: bool = False) -> None:
    watch_this_process()
    logging.raiseExceptions = False  # or Prefect complains of each log that a lost server misses
    try:
        run = nightly.fn(settings_from_environment(), Selection(sweep=sweep))
    except Exception as error:
        print(f"Error: {one_line(str(error))}", flush=True)
        raise
    print(*run.record.summary(), sep="\n", flush=True)
