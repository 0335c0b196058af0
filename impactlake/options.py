"""Options that several commands share."""

import os
import re
from pathlib import Path

import click

from tasks.settings import DEFAULT_LAKE, DEFAULT_PCODES, DEFAULT_WORKERS

LAKE_FOLDER = click.Path(file_okay=False, path_type=Path)

lake_option = click.option(
    "--lake",
    envvar="IMPACTLAKE_LAKE",
    show_envvar=True,
    default=DEFAULT_LAKE,
    type=LAKE_FOLDER,
    help="The lake's folder.",
)


def _pcodes_setting(context: click.Context, option: click.Parameter, value: str) -> str:
    # Click takes an empty variable for an unset one, but here it turns the list off.
    is_default = context.get_parameter_source("pcodes") == click.core.ParameterSource.DEFAULT
    return os.environ.get("IMPACTLAKE_PCODES", value) if is_default else value


pcodes_option = click.option(
    "--pcodes",
    envvar="IMPACTLAKE_PCODES",
    show_envvar=True,
    default=DEFAULT_PCODES,
    show_default="OCHA's list on HDX",
    callback=_pcodes_setting,
    metavar="PATH|URL",
    help="The list of admin areas, kept in the lake. Empty turns it off.",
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
