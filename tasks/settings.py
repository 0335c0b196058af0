"""What a run is told. Each setting is an option and an environment variable."""

import os
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from pathlib import Path

VERSION = version("impactlake")
DEFAULT_LAKE = Path("data_lake")
DEFAULT_API_URL = "https://goadmin.ifrc.org/api/v2/"
# IFRC's gateway refuses the default of the requests library.
DEFAULT_USER_AGENT = f"impactlake/{VERSION}"
DEFAULT_WORKERS = min(os.cpu_count() or 1, 8)


@dataclass(frozen=True)
class Settings:
    lake: Path = DEFAULT_LAKE
    api_url: str = DEFAULT_API_URL
    user_agent: str = DEFAULT_USER_AGENT
    workers: int = DEFAULT_WORKERS


@dataclass(frozen=True)
class Selection:
    """Which reports a run fetches; by default all that the lake lacks."""

    since: date | None = None
    countries: tuple[str, ...] = ()
    appeals: tuple[str, ...] = ()
    limit: int | None = None
