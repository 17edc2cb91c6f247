"""The station that judges in this process."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

from grader.sandbox.forkserver import ForkServer
from grader.stations.base import Job

if TYPE_CHECKING:
    from grader.intake.submission import Submission
    from grader.report import Report


class HereStation:
    def __init__(
        self, job: Job, deadline: float = float("inf"), server: ForkServer | None = None
    ) -> None:
        self._sandbox, self._deadline = job.sandbox, deadline
        # Judging makes many small objects and few cycles, so collecting often only costs time.
        gc.set_threshold(50_000)
        self._server = server or ForkServer()
        try:
            self._server.prepare(job.sandbox != "none", job.hidden_paths)
            # Imported only now, while the fork server does its own imports on another core.
            from grader.assignment import load_assignment
            from grader.judge.grading import grade

            self._grade = grade
            self._assignment = load_assignment(Path(job.folder), job.settings)
            self._server.prove()
        except BaseException:
            self.close()
            raise

    def grade(self, submission: "Submission") -> "Report":
        return self._grade(
            self._assignment, submission, self._server, self._sandbox, self._deadline
        )

    def close(self) -> None:
        self._server.close()
