"""What a run is told. Each setting is an option and an environment variable."""

import os
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from pathlib import Path

VERSION = version("impactlake")
DEFAULT_LAKE = Path("data_lake")
DEFAULT_API_URL = "https://goadmin.ifrc.org/api/v2/"
DEFAULT_PCODES = (
    "https://data.humdata.org/dataset/cb963915-d7d1-4ffa-90dc-31277e24406f"
    "/resource/abc9bb55-c389-4221-9fa8-25b1d21df415/download/global_pcodes_adm_1_2.csv"
)
# IFRC's gateway refuses the default of the requests library.
DEFAULT_USER_AGENT = f"impactlake/{VERSION}"
DEFAULT_WORKERS = min(os.cpu_count() or 1, 8)


@dataclass(frozen=True)
class Settings:
    lake: Path = DEFAULT_LAKE
    api_url: str = DEFAULT_API_URL
    pcodes: str = DEFAULT_PCODES
    """A path or URL; empty turns it off."""
    user_agent: str = DEFAULT_USER_AGENT
    workers: int = DEFAULT_WORKERS


@dataclass(frozen=True)
class Selection:
    """Which reports a run fetches; by default all that the lake lacks."""

    since: date | None = None
    countries: tuple[str, ...] = ()
    appeals: tuple[str, ...] = ()
    limit: int | None = None
