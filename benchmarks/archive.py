"""An archive of any size on loopback, made of copies of real reports."""

from collections import defaultdict
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler

from impactlake.demo.server import Answer, LoopbackGo, Row
from tasks.countries import country_names

FIRST_DAY = date(2010, 1, 1)


def copy_of(pdfs: list[bytes], number: int) -> bytes:
    """A comment gives each copy a hash of its own."""
    return pdfs[number % len(pdfs)] + f"\n% copy {number}\n".encode()


class Archive(LoopbackGo):
    def __init__(self, pdfs: list[bytes], countries: list[str | None], appeals: int) -> None:
        """`countries` are those of the PDFs."""
        super().__init__()
        self.requests = 0
        self._pdfs = pdfs
        self._documents_of: defaultdict[str, list[Row]] = defaultdict(list)
        # Half keep their country, so that their places match. The others are spread over the world, as real ones are.
        world = sorted(country_names())
        for number in range(appeals):
            own = number // len(pdfs) % 2 == 0 and countries[number % len(pdfs)]
            self._add_appeal(number, own or world[number % len(world)])

    def _add_appeal(self, number: int, iso3: str) -> None:
        country = {"id": int(iso3, 36), "iso3": iso3, "name": country_names()[iso3]}
        appeal = {"id": number, "code": f"MDRXX{number:05}", "name": f"Floods {number}", "atype": 0, "event": number + 1}
        self.appeals.append(appeal | {"country": country, "dtype": {"id": 12, "name": "Flood"}})
        counts = {"num_dead": number % 50, "num_affected": number, "countries_details": [country]}
        self.field_reports.append({"id": number, "event": number + 1, "status": 9, "report_date": _day(number)} | counts)

    def add_reports(self, count: int) -> None:
        for number in range(len(self.documents), len(self.documents) + count):
            appeal = self.appeals[number % len(self.appeals)]
            row = {"id": number, "name": f"Report {number}", "type": "DREF Operation", "created_at": _day(number)}
            row |= {"document_url": f"{self.origin}/copies/{number}", "appeal": appeal}
            self.documents.append(row)
            self._documents_of[str(appeal["id"])].append(row)

    def answer(self, request: BaseHTTPRequestHandler) -> Answer:
        self.requests += 1
        if request.path.startswith("/copies/"):
            return 200, copy_of(self._pdfs, int(request.path.rpartition("/")[2]))
        return super().answer(request)

    def list_documents(self, query: dict[str, str]) -> Answer:
        return self.page([row for appeal in query["appeal"].split(",") for row in self._documents_of[appeal]], query)


def _day(number: int) -> str:
    return f"{FIRST_DAY + timedelta(days=number % 5000)}T00:00:00Z"
