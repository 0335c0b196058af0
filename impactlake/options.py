"""Options that several commands share."""

import re
from pathlib import Path

import click

from tasks.settings import DEFAULT_LAKE, DEFAULT_WORKERS

LAKE_FOLDER = click.Path(file_okay=False, path_type=Path)

lake_option = click.option(
    "--lake",
    envvar="IMPACTLAKE_LAKE",
    show_envvar=True,
    default=DEFAULT_LAKE,
    type=LAKE_FOLDER,
    help="The lake's folder.",
)
workers_option = click.option(
    "--workers",
    envvar="IMPACTLAKE_WORKERS",
    show_envvar=True,
    default=DEFAULT_WORKERS,
    type=click.IntRange(1, 61),
    metavar="N",
    help="Processes that read reports.",
)
paths_argument = click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="PATH...",
    type=click.Path(exists=True, allow_dash=True, readable=False, path_type=Path),
)


def appeal_code(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,20}", text.strip()):
        raise ValueError(f"{text!r} is not an appeal code such as MDRCD016")
    return text.strip().upper()


def country_code(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{3}", text.strip()):
        raise ValueError(f"{text!r} is not a three-letter ISO country code such as UGA")
    return text.strip().upper()
