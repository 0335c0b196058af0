"""What a run is told. Each setting is an option and an environment variable; a secret is only a variable."""

import os
from dataclasses import asdict, dataclass
from datetime import date
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from tasks.errors import ImpactlakeError

VERSION = version("impactlake")
DEFAULT_LAKE = Path("data_lake")
DEFAULT_API_URL = "https://goadmin.ifrc.org/api/v2/"
DEFAULT_LISTING_URL = "https://www.ifrc.org/appeals"
DEFAULT_LISTING_PAUSE = 5.0
DEFAULT_PCODES = (
    "https://data.humdata.org/dataset/cb963915-d7d1-4ffa-90dc-31277e24406f"
    "/resource/abc9bb55-c389-4221-9fa8-25b1d21df415/download/global_pcodes_adm_1_2.csv"
)
# IFRC's gateway refuses the default of the requests library.
DEFAULT_USER_AGENT = f"impactlake/{VERSION}"
DEFAULT_WORKERS = min(os.cpu_count() or 1, 8)
NIGHTLY_CRON, SWEEP_CRON = "30 2 * * *", "30 4 * * 0"
API_TOKEN, WEBHOOK_URL = "IMPACTLAKE_API_TOKEN", "IMPACTLAKE_WEBHOOK_URL"


def web_address(text: str) -> str:
    parts = urlsplit(text.strip())
    if "@" in parts.netloc:
        raise ValueError(f"an address is shown in logs, so it may hold no password; use {API_TOKEN}")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(f"{text!r} is not an address such as {DEFAULT_API_URL}")
    return text.strip()


def api_address(text: str) -> str:
    return web_address(text).rstrip("/") + "/"


def listing_address(text: str) -> str:
    return web_address(text) if text.strip() else ""


def secret(variable: str) -> str:
    """Read where it is used: Prefect stores a flow's parameters, and other users can see a command line."""
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise ImpactlakeError(f"{variable} holds a line break or a character outside ASCII")
    return value


@dataclass(frozen=True)
class Settings:
    lake: Path = DEFAULT_LAKE
    api_url: str = DEFAULT_API_URL
    pcodes: str = DEFAULT_PCODES
    """A path or URL; empty turns it off."""
    user_agent: str = DEFAULT_USER_AGENT
    workers: int = DEFAULT_WORKERS
    listing_url: str | None = None
    """Empty turns it off."""
    listing_pause: float = DEFAULT_LISTING_PAUSE
    dask_address: str = ""
    """Of the scheduler whose workers read the reports; empty reads them here."""

    @property
    def website(self) -> str:
        """IFRC's website is the default only beside IFRC's API, so that nobody reaches it by accident."""
        if self.listing_url is None:
            return DEFAULT_LISTING_URL if self.api_url == DEFAULT_API_URL else ""
        return self.listing_url

    def as_environment(self) -> dict[str, str]:
        values = asdict(self) | {"lake": self.lake.absolute(), "listing_url": self.website}
        return {f"IMPACTLAKE_{name.upper()}": str(value) for name, value in values.items()}


def settings_from_environment() -> Settings:
    """For a run that Prefect starts, with no command line."""
    variable, listing = os.environ.get, os.environ.get("IMPACTLAKE_LISTING_URL")
    if not (lake := variable("IMPACTLAKE_LAKE")):
        raise ImpactlakeError("set IMPACTLAKE_LAKE: a worker's own folder is deleted after each run")
    try:
        return Settings(
            lake=Path(lake),
            api_url=api_address(variable("IMPACTLAKE_API_URL") or DEFAULT_API_URL),
            pcodes=variable("IMPACTLAKE_PCODES", DEFAULT_PCODES),
            user_agent=variable("IMPACTLAKE_USER_AGENT") or DEFAULT_USER_AGENT,
            workers=int(variable("IMPACTLAKE_WORKERS") or DEFAULT_WORKERS),
            listing_url=listing and listing_address(listing),
            listing_pause=float(variable("IMPACTLAKE_LISTING_PAUSE") or DEFAULT_LISTING_PAUSE),
            dask_address=variable("IMPACTLAKE_DASK_ADDRESS", ""),
        )
    except ValueError as error:
        raise ImpactlakeError(f"an IMPACTLAKE_ variable is wrong: {error}") from error


@dataclass(frozen=True)
class Selection:
    """Which reports a run fetches; by default all that the lake lacks."""

    since: date | None = None
    countries: tuple[str, ...] = ()
    appeals: tuple[str, ...] = ()
    limit: int | None = None
    sweep: bool = False
    """Also walk the whole website, and ask for every known file again in case it was replaced."""
