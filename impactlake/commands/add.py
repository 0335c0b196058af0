from pathlib import Path
from typing import TYPE_CHECKING

import click

from impactlake.options import dask_option, lake_option, paths_argument, pcodes_option, workers_option
from impactlake.summary import print_summary
from tasks.codes import appeal_code
from tasks.settings import Settings

if TYPE_CHECKING:
    from tasks.crawl.added import Again


@click.command()
@paths_argument
@click.option("--appeal", type=appeal_code, metavar="CODE", help="The operation that all the files belong to.")
@click.option(
    "--again",
    type=click.Choice(["replace", "keep"], case_sensitive=False),
    help="What becomes of the earlier copy of a file that comes again with another text or appeal code.",
)
@lake_option
@pcodes_option
@workers_option
@dask_option
def add(
    paths: tuple[Path, ...],
    appeal: str | None,
    again: "Again | None",
    lake: Path,
    pcodes: str,
    workers: int,
    dask_address: str,
) -> None:
    """Read your own files into the lake, then publish the tables.

    PATH is a PDF, a folder, a .txt file that holds one description, or a .jsonl file of records with
    appeal_code, text and optionally id, iso3, kind, published and disaster_date. Without --appeal,
    a file's operation comes from its cover or its name.

    \b
    Example:
      impactlake add reports/ notes.jsonl
    """
    from tasks.crawl.local_files import find_files, local_reports

    files = find_files(paths)

    from flows.add import add_files
    from flows.server import ready_to_run

    settings = Settings(lake=lake, pcodes=pcodes, workers=workers, dask_address=dask_address)
    with ready_to_run(settings, "add"):
        print_summary(add_files(settings, lambda: local_reports(files, appeal, need_appeal=True), again))
