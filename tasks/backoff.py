"""When to try again what has failed."""

from datetime import UTC, datetime, timedelta

FREE_RETRIES = 2
MOST_DOUBLINGS = 5
# Runs do not start at the same minute every night.
SLACK = timedelta(hours=12)


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def is_due(failures: int, last_try: datetime) -> bool:
    """At once after the first two failures; then after 2, 4, 8, 16 and at most 32 days."""
    doublings = min(failures - FREE_RETRIES, MOST_DOUBLINGS)
    return doublings <= 0 or now() >= last_try + timedelta(days=2**doublings) - SLACK
