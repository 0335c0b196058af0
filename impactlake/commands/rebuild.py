from pathlib import Path

import click

from impactlake.options import dask_option, lake_option, pcodes_option, workers_option
from impactlake.summary import print_summary
from tasks.errors import ImpactlakeError
from tasks.settings import Settings


@click.command()
@lake_option
@pcodes_option
@workers_option
@dask_option
def rebuild(lake: Path, pcodes: str, workers: int, dask_address: str) -> None:
    """Read the lake's stored reports again, offline, then publish the tables.

    Use it to apply corrections.csv at once, or when work/ is lost.
    If it is interrupted, the lake is as it was. It downloads nothing, so --pcodes counts only if it is a file.

    \b
    Example:
      impactlake rebuild --lake demo_lake
    """
    read_again(Settings(lake=lake, pcodes=pcodes, workers=workers, dask_address=dask_address))


def read_again(settings: Settings, models: list[str] | None = None) -> None:
    from tasks.lake import Lake
    from tasks.load.corrections import lake_corrections

    folders = Lake(settings.lake)
    if not (folders.raw.exists() or folders.working_database.exists()):
        raise ImpactlakeError(f"{folders.raw} is missing; fill the lake with `impactlake run` or `add`, or pass --lake")
    lake_corrections(folders)  # a wrong row is told now, and not after all the reading

    from flows.rebuild import rebuild_lake
    from flows.server import ready_to_run

    with ready_to_run(settings, "rebuild"):
        print_summary(rebuild_lake(settings, models))
