"""Just enough of IFRC GO's API, on loopback, for the real crawler to fetch the demo's reports."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

REPORTS = Path(__file__).with_name("reports")
Row = dict[str, Any]
Answer = tuple[int, bytes]


class _Handler(BaseHTTPRequestHandler):
    server: "LoopbackGo"

    def do_GET(self) -> None:
        status, body = self.server.answer(self)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


class LoopbackGo(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.api_url = f"{self.origin}/api/v2/"
        self.appeals: list[Row] = []
        self.documents: list[Row] = []
        self.field_reports: list[Row] = []
        self.dref_stages: list[Row] = []
        self.files: dict[str, bytes] = {}

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def answer(self, request: BaseHTTPRequestHandler) -> Answer:
        url = urlsplit(request.path)
        query = dict(parse_qsl(url.query))
        if url.path == "/api/v2/appeal/":
            return self.list_appeals(query)
        if url.path == "/api/v2/appeal_document/":
            return self.list_documents(query)
        if url.path == "/api/v2/field-report/":
            return self.list_field_reports(query)
        if url.path == "/api/v2/dref3/":
            return self.list_dref_stages(query)
        return (200, self.files[url.path]) if url.path in self.files else (404, b"Not found")

    def list_appeals(self, query: dict[str, str]) -> Answer:
        return self.page(self.appeals, query)

    def list_documents(self, query: dict[str, str]) -> Answer:
        ids = query.get("appeal", "").split(",")
        return self.page([row for row in self.documents if str(row["appeal"]["id"]) in ids], query)

    def list_field_reports(self, query: dict[str, str]) -> Answer:
        return self.page(self.field_reports, query)

    def list_dref_stages(self, query: dict[str, str]) -> Answer:
        return self.page(self.dref_stages, query)

    def page(self, rows: list[Row], query: dict[str, str]) -> Answer:
        results = rows[int(query.get("offset", 0)) :][: int(query.get("limit", 50))]
        return 200, json.dumps({"count": len(rows), "results": results}).encode()


def demo_api() -> LoopbackGo:
    server = LoopbackGo()
    catalogue = json.loads((REPORTS / "catalogue.json").read_bytes())
    server.appeals = catalogue["appeals"]
    server.documents = [row | {"document_url": server.origin + row["document_url"]} for row in catalogue["documents"]]
    server.field_reports, server.dref_stages = catalogue["field_reports"], catalogue["dref_stages"]
    server.files = {f"/{path.name}": path.read_bytes() for path in REPORTS.iterdir()}
    return server
