"""Grades one submission against the rubric."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import get_args

import numpy as np

from grader.assignment import Assignment, RubricLine
from grader.errors import GraderError
from grader.exercise import Exercise
from grader.intake.submission import Submission
from grader.judge import examples
from grader.judge.attempts import Answerer, Attempt, Verdict, attempt_all, judge
from grader.judge.naming import name_mistakes
from grader.report import CheckResult, Outcome, Report, Visibility
from grader.sandbox.forkserver import ForkServer
from grader.sandbox.student import Student
from grader.text import one_line, printable


def grade(
    assignment: Assignment,
    submission: Submission,
    server: ForkServer,
    sandbox: str,
    deadline: float = float("inf"),
) -> Report:
    """Calls that are still unanswered at `deadline`, a monotonic time, are out of time."""
    settings = assignment.settings
    # A worker that is killed from outside counts against the student only if it happens again.
    for _ in range(2):
        with Student(server, settings, assignment.exercises, submission, deadline) as student:
            results, notes = _judge_by_visibility(student, assignment)
        if not student.was_killed:
            break
    notes = [*map(one_line, submission.notes), *notes]
    for result in results:
        result.example = settings.renamed(result.example)
        result.mistake_text = settings.renamed(result.mistake_text)
        result.title = settings.renamed(result.title)
    order = [(line.exercise.name, line.check.id) for line in assignment.rubric]
    results.sort(key=lambda result: order.index((result.exercise, result.check)))
    return Report(title=settings.title, checks=results, notes=notes, sandbox=sandbox)


def _judge_by_visibility(
    student: Student, assignment: Assignment
) -> tuple[list[CheckResult], list[str]]:
    """What is shown sooner is finished first, in a worker of its own, so nothing can leak to it."""
    results: list[CheckResult] = []
    notes: list[str] = []
    for visibility in get_args(Visibility):
        lines = [line for line in assignment.rubric if line.visibility == visibility]
        judged, remarks = judge_lines(student, lines, assignment.settings.seed)
        results += judged
        if visibility == "visible":
            notes = student.notes + remarks
        student.close()
    return results, notes


def judge_lines(
    student: Answerer, lines: Sequence[RubricLine], seed: int
) -> tuple[list[CheckResult], list[str]]:
    """The result for each line, and the exercises' remarks."""
    exams: dict[str, _Exam] = {}
    for line in lines:
        exams.setdefault(line.exercise.name, _Exam(line.exercise, student, seed)).lines.append(line)
    results: list[CheckResult] = []
    with np.errstate(all="ignore"):
        # Explaining makes further calls, so it waits until no score can be changed by them.
        for exam in exams.values():
            with exam.noting_faults():
                exam.run()
        for exam in exams.values():
            results += exam.results()
    _point_to_causes(results, student.calls)
    return results, list(dict.fromkeys(note for exam in exams.values() for note in exam.remarks))


@dataclass
class _Exam:
    """The checks of one exercise."""

    exercise: Exercise
    student: Answerer
    seed: int
    lines: list[RubricLine] = field(default_factory=list)
    verdicts: dict[str, list[Verdict]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    fault: str = ""

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """A bug in a generator, a law or the engine becomes this exercise's `grader_fault`."""
        try:
            yield
        except GraderError:
            raise
        except Exception as error:
            self.fault = traceback.format_exception_only(error)[-1].strip()

    def run(self) -> None:
        made: dict[object, list[Attempt]] = {}
        for line in self.lines:
            verdicts = self.verdicts[line.check.id] = []
            for trial in line.check.trials:
                if any(verdict.complaint for verdict in self.verdicts.get(trial.after or "", [])):
                    continue
                key = (trial.cases, tuple(trial.sizes))
                if key not in made:
                    made[key] = attempt_all(self.student, self.exercise, trial, self.seed)
                    self._collect_remarks(made[key])
                verdicts += [judge(self.exercise, trial, attempt) for attempt in made[key]]
                if any(attempt.failure and attempt.failure.fatal for attempt in made[key]):
                    return

    def _collect_remarks(self, attempts: list[Attempt]) -> None:
        if remark := self.exercise.remark:
            self.remarks += filter(None, (remark(a.result) for a in attempts if not a.failure))

    def results(self) -> list[CheckResult]:
        results = [self._result(line, Outcome.PASSED) for line in self.lines]
        if not self.fault:
            with self.noting_faults():
                self._explain(results)
        if self.fault:
            said = printable(f"The grader failed here, not you ({self.fault}).")
            return [self._result(line, Outcome.GRADER_FAULT, said) for line in self.lines]
        return results

    def _result(self, line: RubricLine, outcome: Outcome, example: str = "") -> CheckResult:
        return CheckResult(
            exercise=self.exercise.name,
            check=line.check.id,
            title=line.check.title,
            outcome=outcome,
            max_score=line.points,
            visibility=line.visibility,
            example=example,
        )

    def _explain(self, results: list[CheckResult]) -> None:
        mistakes = name_mistakes(self.exercise, self.verdicts)
        last, hinted = results[0], False
        for result in results:
            if result.check not in self.verdicts:
                untouched = last.outcome is Outcome.NOT_ATTEMPTED
                result.outcome = last.outcome if untouched else Outcome.SKIPPED
                result.example = last.example if untouched else "Not run, after the fault above."
            elif verdict := examples.pick(self.verdicts[result.check]):
                result.outcome = examples.outcome_of(verdict)
                result.behaviour = examples.behaviour(self.exercise, self.verdicts[result.check])
                if mistake := mistakes.get(result.check):
                    result.mistake, result.mistake_text = mistake.id, mistake.text
                if result.outcome is not Outcome.NOT_ATTEMPTED:
                    verdict = examples.shrink(self.student, self.exercise, verdict, self.seed)
                hint = "" if mistake or hinted else self._hint(verdict)
                hinted |= not mistake
                result.example = examples.write_up(self.exercise, verdict, hint)
            last = result

    def _hint(self, verdict: Verdict) -> str:
        """What can be said of a failure that has no name."""
        everything = [verdict for verdicts in self.verdicts.values() for verdict in verdicts]
        leftover = examples.leftover_state(self.student, self.exercise, verdict)
        return leftover or examples.pattern_in(everything)


def _point_to_causes(results: list[CheckResult], calls: dict[str, list[str]]) -> None:
    """Says which helper to mend first, unless the failure is known to be another mistake."""
    failed = [r for r in results if r.outcome not in (Outcome.PASSED, Outcome.SKIPPED)]
    for result in failed:
        helpers = (
            helper.exercise
            for helper in failed
            if helper.exercise in calls.get(result.exercise, [])
            and result.mistake in (None, helper.mistake)
        )
        result.mend_first = next(helpers, None)
