"""IFRC GO on loopback, with the traps that its source and recordings show."""

import json
import random
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from impactlake.demo.server import LoopbackGo

STAFF_ADDRESS = "duty.officer@example.org"
FIRST_ID = 4000


def country_id(iso3):
    return int(iso3 or "0", 36)


def respond(request, status, body=b"", **headers):
    """A header that is None is left out."""
    request.send_response(status)
    for name, value in ({"Content_Length": len(body)} | headers).items():
        if value is not None:
            request.send_header(name.replace("_", "-"), value)
    request.end_headers()
    request.wfile.write(body)


def website_page(rows, last_page):
    """No page of the website was recorded; this follows the scrapers that read it."""
    lines = [
        f"""<tr><td data-label="Name" class="views-field views-field-appeal-name">
        <a href="{escape(row["URL"])}">{escape(row["Name"])}</a></td>
        <td data-label="Appeal code" class="views-field views-field-appeal-code">{escape(row["Appeal code"])} </td>
        <td data-label="Appeal type" class="views-field views-field-appeal-type">{escape(row["Appeal type"])} </td>
        <td data-label="Orig. type">{escape(row["Orig. type"])}</td>
        <td data-label="Date"><time class="datetime">{"/".join(row["Date"].split("-")[::-1])}</time></td></tr>"""
        for row in rows
    ]
    table = f"<table><tbody>{''.join(lines)}</tbody></table>" if rows else ""
    pager = f'<a title="Go to last page" href="?page={last_page}">Last</a>'
    return f'<meta charset="utf-8"><div class="row appeals-view__row">{table}{pager}</div>'.encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        go = self.server
        go.requests.append(self.path)
        go.tokens.append((self.path, self.headers["Authorization"]))
        with suppress(ConnectionError):
            if fault := go.faults.get(urlsplit(self.path).path):
                fault(self)
            else:
                respond(self, *go.answer(self))

    def do_POST(self):
        self.server.alerts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        respond(self, 200)

    def log_message(self, *_):
        pass


class GoStandIn(LoopbackGo):
    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Handler
        self.requests, self.tokens, self.alerts = [], [], []
        self.faults = {}
        """A path, and the function that answers in its place."""
        self.listing_url = f"{self.origin}/appeals"
        self.website = []
        self.website_page_rows, self.website_cap = 2, None
        self.broken_ids = set()
        self.failures = {}
        """A path, and the statuses that it answers before it works."""
        self.deleted_ids = set()
        self.most_rows = 7
        self.dref_has_pages = True
        """False for the older `dref3`, which answers with a bare array."""
        self._random = random.Random(0)

    def add_appeal(self, code, name="Exampleland: Floods", iso3="XAA", atype=0, **fields):
        appeal_id = FIRST_ID + len(self.appeals)
        row = {
            "id": str(appeal_id),
            "aid": str(appeal_id ^ 1),  # another appeal's id
            "code": code,
            "name": name,
            "atype": atype,
            "dtype": {"id": 12, "name": "Flood"},
            "country": {"name": name.partition(":")[0], "iso3": iso3, "id": country_id(iso3)},
            "start_date": "2019-04-20T00:00:00Z",
            "event": None,
            "needs_confirmation": False,
        } | fields
        self.appeals.append(row)
        return row

    def add_field_report(self, event, day="2019-04-15", countries=("XAA",), **fields):
        row = {
            "id": len(self.field_reports) + 1,
            "event": event,
            "status": 9,
            "report_date": f"{day}T08:00:00.902646Z",
            "countries_details": [{"id": country_id(iso3), "iso3": iso3} for iso3 in countries],
            "contacts": [{"email": STAFF_ADDRESS}],
            "description": f"Write to {STAFF_ADDRESS}",
            "num_dead": None,
        } | fields
        self.field_reports.append(row)
        return row

    def add_dref_stage(self, code, people_affected, stage="Application", **fields):
        """No answer of `dref3` was recorded; these rows follow GO's source."""
        row = {
            "id": f"Dref-{len(self.dref_stages)}",
            "appeal_id": code,
            "stage": stage,
            "appeal_type": "DREF",
            "country_iso3": "XAA",
            "disaster_name": f"Ask {STAFF_ADDRESS}",
            "modified_at": "2019-04-19T10:00:00Z",
            "people_affected": people_affected,
            "people_targeted": None,
        } | fields
        self.dref_stages.append(row)
        return row

    def add_document(self, code, data, document_type="DREF Operation", published="2019-04-21", **fields):
        appeal = next((row for row in self.appeals if row["code"] == code), None) or self.add_appeal(code)
        path = f"/api/DownloadFile/{len(self.documents)}/{code}"
        self.files[path] = data
        event = {"id": 1, "emergency_response_contact_email": STAFF_ADDRESS}
        row = {
            "id": len(self.documents),
            "created_at": f"{published}T00:00:00Z",
            "name": f"{appeal['name']} ({code})",
            "description": None,
            "document_url": self.origin + path,
            "document": None,
            "iso": "CH",
            "appeal": {"id": int(appeal["id"]), "code": code, "event": event},
        }
        self.documents.append(row | ({"type": document_type} if document_type else {}) | fields)
        return path

    def add_website_row(self, code, path, data=None, document_type="DREF Operation", published="2019-04-21"):
        if data:
            self.files[path] = data
        row = {"Name": f"Exampleland - Floods ({code})", "Appeal code": code, "Appeal type": document_type}
        self.website.append(row | {"Orig. type": "", "Date": published, "URL": path})
        return path

    @property
    def website_pages(self):
        return [path.partition("?")[2] for path in self.requests if path.startswith("/appeals?")]

    @property
    def downloads(self):
        return [path for path in self.requests if not path.startswith(("/api/v2/", "/appeals", "/robots.txt"))]

    def answer(self, request):
        if request.headers["User-Agent"].startswith("python-requests"):
            return 403, b"<html>Forbidden</html>"
        if statuses := self.failures.get(request.path.partition("?")[0]):
            return statuses.pop(0), b"<html>Try later</html>"
        if request.path.startswith("/appeals?"):
            return self.list_website(dict(parse_qsl(urlsplit(request.path).query)))
        return super().answer(request)

    def list_website(self, query):
        code, size = query.get("appeal_code"), self.website_page_rows
        rows = [row for row in self.website if row["Appeal code"] == code] if code else self.website[: self.website_cap]
        return 200, website_page(rows[int(query["page"]) * size :][:size], (len(rows) - 1) // size)

    def list_appeals(self, query):
        rows = self._shuffled(self.appeals)
        return self.page(sorted(rows, key=lambda row: row["code"]) if query.get("ordering") == "code" else rows, query)

    def list_documents(self, query):
        ids = set(filter(None, query.get("appeal", "").split(",")))
        if ids - ({row["id"] for row in self.appeals} - self.deleted_ids):
            return 400, json.dumps({"error_code": 400, "errors": {"appeal": ["Select a valid choice."]}}).encode()
        if ids & self.broken_ids:
            return 200, b"<html>Server error</html>"
        rows = self._shuffled([row for row in self.documents if not ids or str(row["appeal"]["id"]) in ids])
        if query.get("ordering") == "created_at":
            rows.sort(key=lambda row: row["created_at"])
        return self.page(rows, query)

    def list_field_reports(self, query):
        rows = self.field_reports
        if ids := query.get("countries__in"):
            # A join: once for each country that matches.
            rows = [row for row in rows for named in row["countries_details"] if str(named["id"]) in ids.split(",")]
        return self.page(rows, query)

    def list_dref_stages(self, query):
        rows = [row for row in self.dref_stages if row["appeal_id"].startswith(query.get("appeal_code_prefix", ""))]
        if self.dref_has_pages:
            return self.page(rows, query)
        return 200, json.dumps(rows[int(query.get("offset", 0)) :][: int(query.get("limit", len(rows)))]).encode()

    def page(self, rows, query):
        # Small pages, so that a few rows are enough to meet the unstable order.
        return super().page(rows, query | {"limit": min(int(query.get("limit", 50)), self.most_rows)})

    def _shuffled(self, rows):
        return self._random.sample(rows, len(rows))
