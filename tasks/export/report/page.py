"""Put the data, the styles and the scripts into one file."""

import base64
import hashlib
import json
import zlib
from pathlib import Path
from string import Template

from tasks.export.query import query
from tasks.export.report.links import ReportLinks
from tasks.lake import Lake, write_whole
from tasks.settings import VERSION
from tasks.sql_files import sql_file

ASSETS = Path(__file__).parent / "assets"
# They become one script, so each can use what those before it define.
SCRIPTS = ("dom.js", "words.js", "charts.js", "table.js", "overview.js", "quotes.js", "event.js", "main.js")


def write_report(lake: Lake, out: Path) -> int:
    """Returns the number of events."""
    with query(lake, sql_file("report/totals.sql")) as (_, rows):
        [(totals,)] = rows
    links = ReportLinks(lake, out)
    summaries, details = [], []
    with query(lake, sql_file("report/events.sql")) as (_, rows):
        for summary, detail, sources in rows:
            addresses = {document_id: links.link(url, sha256) for document_id, url, sha256 in sources}
            summaries.append(summary)
            details.append(_packed(f"[{detail},{json.dumps(addresses)}]"))
    write_whole(out, _page(f'{{"totals":{totals},"events":[{",".join(summaries)}]}}', details).encode())
    return len(summaries)


def _packed(text: str) -> str:
    """The browser unpacks an event only to show it, which keeps a large page small and quick to open."""
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _page(overview: str, details: list[str]) -> str:
    style, script = _asset("style.css"), "\n".join(map(_asset, SCRIPTS))
    return Template(_asset("page.html")).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # No text can then end the element that holds it.
        overview=overview.replace("<", r"\u003c"),
        details="\n".join(details),
        version=VERSION,
    )


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """By this the page's security policy knows its own style and script, and allows nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
