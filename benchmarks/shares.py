"""Measures how much of a class's CPU time is spent in the calls to the students' own code."""

import contextlib
import os
import runpy
import tempfile
import time
from pathlib import Path

from students import write_class
from timing import GRADER, seconds

from grader.assignment import load_assignment
from grader.judge.attempts import run_trusted
from grader.judge.grading import judge_lines
from grader.report import Outcome
from grader.sandbox.replies import Returned
from grader.sandbox.student import Failure
from grader.settings import find_assignment, read_settings

COUNT = 200


class Unconfined:
    """Makes the same calls in this process, and counts only the time inside them."""

    def __init__(self, functions):
        self.functions, self.calls, self.seconds = functions, {}, 0.0

    def close(self):
        """There is no worker to end."""

    def call(self, exercise, cases):
        for case in cases:
            started = time.process_time()
            try:
                answer = Returned(run_trusted(self.functions[exercise.name], exercise, case))
            except Exception:
                answer = Failure(Outcome.CRASHED, "")
            self.seconds += time.process_time() - started
            yield answer


with tempfile.TemporaryDirectory() as temporary:
    work, folder = Path(temporary), find_assignment("control")
    write_class(work / "class", COUNT)
    seconds(
        [GRADER, "batch", "control", work / "class", "--out", work / "out", "--sandbox", "local"]
    )
    total = os.times().children_user + os.times().children_system
    rubric, own = load_assignment(folder, read_settings(folder)).rubric, 0.0
    for file in (work / "class").iterdir():
        with contextlib.suppress(SyntaxError):
            student = Unconfined(runpy.run_path(str(file)))
            judge_lines(student, rubric, 0)
            own += student.seconds
    print(f"{total / COUNT * 1000:.0f} ms of CPU for each, {own / total:.0%} of it in their calls")
