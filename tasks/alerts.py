"""Tell a suspicious run from a good one, and call the operator's webhook."""

from dataclasses import asdict

import requests
from duckdb import DuckDBPyConnection

from tasks.history import RunRecord, as_json
from tasks.records import Document
from tasks.settings import WEBHOOK_URL, Settings, secret
from tasks.sql_files import sql_file

# A night brings two or three reports, so a share is taken over at least this many.
RECENT_REPORTS = 10
LEAST_CASES = 3
JUMP = 0.25
WEBHOOK_SECONDS = 15


def suspicions(database: DuckDBPyConnection, documents: list[Document]) -> list[str]:
    """`documents` are those that this run read, or tried to."""
    found = []
    failed = sum(document.status == "failed" for document in documents)
    if failed >= LEAST_CASES and 2 * failed > len(documents):
        found.append(f"{failed:,} of {len(documents):,} new reports failed")
    if any(document.status == "no_section" for document in documents):
        parameters = {"read": [document.document_id for document in documents], "least": RECENT_REPORTS}
        [(cases, recent, usual)] = database.execute(sql_file("status/no_section.sql"), parameters).fetchall()
        if cases >= LEAST_CASES and cases / recent >= usual + JUMP:
            found.append(
                f"{cases:,} of the last {recent:,} reports are no_section, against {usual:.0%} before;"
                " IFRC may have a new template"
            )
    return found


def call_webhook(settings: Settings, record: RunRecord) -> None:
    """Only for a failed or suspicious run. If the call fails, that becomes one of the run's warnings."""
    if not (url := secret(WEBHOOK_URL)) or not (record.error or record.is_suspicious):
        return
    lake = settings.lake.absolute()
    # Chat services show `text`, and would take words in angle brackets for a link or a mention.
    text = "\n".join([f"impactlake, {lake}", *record.summary()]).replace("<", "‹").replace(">", "›")
    alert = {"text": text, "alert": "failed" if record.error else "suspicious", "lake": lake, "run": asdict(record)}
    headers = {"Content-Type": "application/json", "User-Agent": settings.user_agent}
    try:
        answer = requests.post(url, as_json(alert), headers=headers, timeout=WEBHOOK_SECONDS, allow_redirects=False)
        problem = None if answer.status_code < requests.codes.multiple_choices else f"status {answer.status_code}"
    except (requests.RequestException, ValueError) as error:
        problem = type(error).__name__  # its message holds the address, which is a secret
    if problem:
        record.warnings.append(f"the call to {WEBHOOK_URL} failed ({problem})")
