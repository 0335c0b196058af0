"""One page of the website's list, as rows."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

# Each column's heading, and the end of its cells' class.
COLUMNS = {
    "name": "appeal-name",
    "appeal code": "appeal-code",
    "appeal type": "appeal-type",
    "orig. type": None,
    "date": None,
}
REQUIRED = ("name", "appeal code", "appeal type")


class ChangedMarkupError(Exception):
    def __init__(self, sign: str) -> None:
        super().__init__(f"{sign}; its markup may have changed")


@dataclass(frozen=True, slots=True)
class WebsiteRow:
    name: str
    code: str
    """Free text."""
    type: str
    label: str
    published: date | None
    url: str


def parse_page(html: bytes, url: str) -> tuple[list[WebsiteRow], int | None]:
    """The rows, and the number of the last page if the pager gives it."""
    page = BeautifulSoup(html, "html.parser")
    lines = (page.select_one(".appeals-view__row") or page).select("tbody tr")
    rows = [row for line in lines if (row := _row(line, url))]
    if lines and not rows:
        raise ChangedMarkupError("no row has a link, an appeal code and a type")
    pager = page.select_one('a[title="Go to last page"]')
    last = re.search(r"page=(\d{1,6})", str(pager.get("href"))) if pager else None
    return rows, int(last.group(1)) if last else None


def _row(line: Tag, url: str) -> WebsiteRow | None:
    cells = {
        column: cell
        for cell in line.find_all("td")
        for column, name in COLUMNS.items()
        if str(cell.get("data-label")).strip().lower() == column
        or f"views-field-{name}" in cell.get_attribute_list("class")
    }
    if not all(column in cells for column in REQUIRED) or not (link := cells["name"].select_one("a[href]")):
        return None
    try:
        address = urljoin(url, str(link["href"]).strip())
    except ValueError:
        return None
    name, code, kind, label, day = (" ".join(cells[c].get_text(" ").split()) if c in cells else "" for c in COLUMNS)
    moment = line.find("time")
    # The text comes first: the attribute is in UTC, where midnight in Geneva is the day before.
    published = _day(moment.get_text().strip(), str(moment.get("datetime"))[:10]) if moment else _day(day)
    return WebsiteRow(name, code, kind, label, published, address)


def _day(*spellings: str) -> date | None:
    for spelling in spellings:
        for form in ("%d/%m/%Y", "%d %b %Y", "%Y-%m-%d"):
            try:
                return datetime.strptime(spelling, form).date()
            except ValueError:
                continue
    return None
