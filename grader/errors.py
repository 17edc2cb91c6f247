"""Errors that end in one sentence for the user, never in a traceback."""


class GraderError(Exception):
    """The command could not do its job. The message is a whole sentence that says why."""


class SubmissionError(GraderError):
    """What the student handed in cannot be graded, for a reason that the student can mend."""
