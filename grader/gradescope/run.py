"""Grades the one submission in a Gradescope container. `run_autograder` starts this.

If it fails, the results that the script wrote first stand, and staff see the error.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

import msgspec

from grader.errors import SubmissionError
from grader.files import write_whole
from grader.gradescope.policy import Metadata, late_penalty, next_feedback
from grader.intake.entries import list_entries
from grader.intake.submission import Submission, read_submission
from grader.report import Report
from grader.results import results_json
from grader.settings import Settings, read_settings
from grader.stations.base import Job
from grader.stations.here import HereStation
from grader.text import one_line


def run(root: Path, folder: Path, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    settings = read_settings(folder)
    metadata_file = root / "submission_metadata.json"
    try:
        submission = read_submission(list_entries(root / "submission"), settings.files)
    except SubmissionError as error:
        submission = Submission({}, {}, [str(error)], dict.fromkeys(settings.files, str(error)))
    secrets = [root / "source", root / "submission", root / "results", metadata_file]
    job = Job(str(folder), settings, "local", list(map(str, secrets)))
    with closing(HereStation(job, deadline)) as station:
        report = station.grade(submission)
    percent = 0.0
    if settings.late or settings.feedback_per_day:
        metadata = msgspec.json.decode(metadata_file.read_bytes(), type=Metadata)
        percent = _apply_policy(settings, metadata, submission, report)
    write_whole(root / "results/results.json", results_json(report, report.score * percent / 100))


def _apply_policy(
    settings: Settings, metadata: Metadata, submission: Submission, report: Report
) -> float:
    """Changes the report's notes and visibility, and gives the late penalty as a percentage."""
    per_day = settings.feedback_per_day
    if per_day and (again := next_feedback(per_day, metadata)):
        for check in report.checks:
            check.visibility = "hidden" if check.visibility == "hidden" else "after_published"
        # The other notes tell how the code ran, which is feedback too.
        report.notes = [
            *map(one_line, submission.notes),
            f"This submission is graded, but its feedback waits until grades are published: the "
            f"limit is {per_day} in 24 hours. One made after {again:%Y-%m-%d %H:%M:%S %Z} gets "
            "feedback at once.",
        ]
    percent, note = late_penalty(settings.late, metadata) if settings.late else (0, "")
    report.notes += [note] * bool(note)
    return percent


if __name__ == "__main__":
    run(Path(sys.argv[1]), Path(sys.argv[2]).resolve(), float(sys.argv[3]))
