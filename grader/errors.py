"""Errors that end in one sentence for the user, never in a traceback."""


class GraderError(Exception):
    """The command could not do its job. The message is a whole sentence that says why."""


class SubmissionError(GraderError):
    """What the student handed in cannot be graded, for a reason that the student can mend."""


class SandboxError(GraderError):
    """Submissions cannot be run in this process's sandbox."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"Submissions cannot be run safely here: {reason}.")
        self.reason = reason


class StationLost(GraderError):
    """A judge's process or container has died. What it held can be graded again in a new one."""
