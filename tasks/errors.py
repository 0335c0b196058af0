"""Failures that are told to the user in plain words."""


class ImpactlakeError(Exception):
    """The job could not be done; the message says why, in one line."""


class UnreadableReportError(Exception):
    """One report could not be read; the run records it and goes on."""

    def __init__(self, cause: str, status: str = "failed") -> None:
        super().__init__(cause)
        self.status = status
