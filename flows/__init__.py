"""Prefect flows, each a short outline, and the Prefect tasks that they are made of."""

import os

# Prefect reads these when it is first imported, so they are set before any flow's module loads.
# The user's own values win.
for _name, _value in {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    # A configured server still gets the logs; the terminal gets progress and a summary.
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_INTERNAL_LOGGING_LEVEL": "CRITICAL",
}.items():
    os.environ.setdefault(_name, _value)
