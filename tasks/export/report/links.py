"""Where a reader of the page finds each report."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from tasks.lake import Lake


class ReportLinks:
    def __init__(self, lake: Lake, page: Path) -> None:
        # A copy is named by its SHA-256 and one suffix; the catalogue rows beside it have two.
        copies = (path for path in lake.raw.glob("??/*") if path.name.count(".") == 1)
        self._copies = {path.stem: f"{path.parent.name}/{path.name}" for path in copies}
        self._raw = _address(lake.raw.resolve(), page.parent.resolve())

    def link(self, url: str | None, sha256: str | None) -> str | None:
        """The report on the web, else its copy in the lake. The page adds `#page=N`."""
        if url and re.match(r"https?://", url, re.IGNORECASE):
            return url.partition("#")[0]
        return f"{self._raw}/{quote(self._copies[sha256])}" if sha256 in self._copies else None


def _address(folder: Path, start: Path) -> str:
    """Relative, so that it lasts when the page and the lake move together."""
    try:
        return quote(os.fsencode(Path(os.path.relpath(folder, start)).as_posix()))
    except ValueError:  # on another Windows drive
        return folder.as_uri()
