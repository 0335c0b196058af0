"""The schedule, and the files that keep it running."""

import flows  # noqa: F401 - it turns Prefect's telemetry off, which must happen before Prefect is imported
