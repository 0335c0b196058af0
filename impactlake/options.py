"""Options that several commands share."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tasks.codes import country_code
from tasks.dates import typed_date
from tasks.settings import (
    DEFAULT_API_URL,
    DEFAULT_LAKE,
    DEFAULT_LISTING_PAUSE,
    DEFAULT_LISTING_URL,
    DEFAULT_PCODES,
    DEFAULT_USER_AGENT,
    DEFAULT_WORKERS,
    api_address,
    listing_address,
)

Command = Callable[..., None]
LAKE_FOLDER = click.Path(file_okay=False, path_type=Path)


def setting(name: str, **details: Any) -> Callable[[Command], Command]:
    """An option that is an environment variable too."""
    return click.option(f"--{name}", envvar=f"IMPACTLAKE_{name.upper().replace('-', '_')}", show_envvar=True, **details)


lake_option = setting(
    "lake",
    default=DEFAULT_LAKE,
    type=LAKE_FOLDER,
    help="The lake's folder.",
)


def _empty_turns_off(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    # Click takes an empty variable for an unset one.
    is_default = context.get_parameter_source(str(option.name)) == click.core.ParameterSource.DEFAULT
    return os.environ.get(str(option.envvar), value) if is_default else value


pcodes_option = setting(
    "pcodes",
    default=DEFAULT_PCODES,
    show_default="OCHA's list on HDX",
    callback=_empty_turns_off,
    metavar="PATH|URL",
    help="The list of admin areas, kept in the lake. Empty turns it off.",
)
workers_option = setting(
    "workers",
    default=DEFAULT_WORKERS,
    type=click.IntRange(1, 61),
    metavar="N",
    help="Processes that read reports.",
)
dask_option = setting(
    "dask-address",
    default="",
    metavar="ADDRESS",
    help="A Dask scheduler, such as tcp://host:8786, whose workers read the reports instead.",
)
paths_argument = click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="PATH...",
    type=click.Path(exists=True, allow_dash=True, readable=False, path_type=Path),
)


def crawl_options(command: Command) -> Command:
    """An option for each field of `Settings`."""
    options = [
        lake_option,
        setting("api-url", default=DEFAULT_API_URL, type=api_address, metavar="URL", help="IFRC GO's API."),
        setting(
            "listing-url",
            type=listing_address,
            callback=_empty_turns_off,
            metavar="URL",
            help=f"The website's list: {DEFAULT_LISTING_URL}, but none with another --api-url. Empty turns it off.",
        ),
        setting(
            "listing-pause",
            default=DEFAULT_LISTING_PAUSE,
            type=click.FloatRange(0, 600),
            metavar="SECONDS",
            help="Between two pages of that list.",
        ),
        setting("user-agent", default=DEFAULT_USER_AGENT, help="How to introduce ourselves to IFRC's servers."),
        pcodes_option,
        workers_option,
        dask_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _hazard(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", text).strip().lower()


def event_filters(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--since", type=typed_date, metavar="DATE", help="Only events that started on or after this day."),
        click.option("--hazard", type=_hazard, multiple=True, metavar="NAME", help="Only this hazard; repeatable."),
        click.option(
            "--country", type=country_code, multiple=True, metavar="ISO3", help="Only this country; repeatable."
        ),
    ):
        command = option(command)
    return command
