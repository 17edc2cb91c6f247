"""Keeps what the class's reports need from each result, whatever order the results come in."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field

from grader.batch.pool import Result
from grader.batch.roster import Handin, Student
from grader.report import CheckResult, Outcome, Report
from grader.text import one_line, shorten

_LONGEST_EXAMPLE = 3000
_FAILURES = (Outcome.WRONG, Outcome.CRASHED, Outcome.OUT_OF_TIME, Outcome.OUT_OF_MEMORY)


@dataclass
class Row:
    """One student's line in the grades. `score` is None if they were not graded."""

    student: Student
    handin: Handin
    remarks: str
    reason: str = ""
    score: float | None = None
    points: dict[str, float] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Example:
    """The least is the best to show: one that is no helper's fault, and then a short one."""

    through_helper: bool
    length: int
    text: str
    exercise: str
    title: str
    outcome: Outcome
    mistake: str
    mistake_text: str


@dataclass
class Finding:
    """Students who failed in one way."""

    example: Example
    students: set[Student] = field(default_factory=set)
    exercises: set[str] = field(default_factory=set)


class Tally:
    def __init__(self) -> None:
        self.passes: Counter[str] = Counter()
        """For each exercise, the students who passed all its checks."""
        self._rows: list[Row] = []
        self._named: dict[Hashable, Finding] = {}
        self._unnamed: dict[Hashable, Finding] = {}
        self._same_code: dict[str, list[Handin]] = {}

    def add(self, result: Result) -> None:
        handin, report = result.handin, result.report
        remarks = one_line(" ".join(filter(None, [*handin.remarks, result.fault])))
        rows = [Row(student, handin, remarks, result.reason) for student in handin.students]
        self._rows += rows
        if not report:
            return
        exercises = report.by_exercise()
        points = {name: round(sum(c.score for c in own), 2) for name, own in exercises.items()}
        mistakes = list(dict.fromkeys(check.mistake for check in report.checks if check.mistake))
        for row in rows:
            row.score, row.points, row.mistakes = report.score, points, mistakes
        for name, checks in exercises.items():
            self.passes[name] += len(rows) * all(c.outcome is Outcome.PASSED for c in checks)
            self._add_failures(name, checks, handin.students)
        if result.fingerprint and _is_attempted(report):
            self._same_code.setdefault(result.fingerprint, []).append(handin)

    def _add_failures(self, name: str, checks: list[CheckResult], students: list[Student]) -> None:
        for check in checks:
            if check.mistake:
                _count(self._named, check.mistake, check, students)
        unnamed = [c for c in checks if c.outcome in _FAILURES and not (c.mistake or c.mend_first)]
        if unnamed:
            behaviour = (name, *((c.check, c.outcome, c.behaviour) for c in unnamed))
            _count(self._unnamed, behaviour, unnamed[0], students)

    def rows(self) -> list[Row]:
        return sorted(self._rows, key=lambda row: by_id(row.student))

    def mistakes(self) -> list[Finding]:
        return _ranked(self._named.values())

    def unnamed_failures(self) -> list[Finding]:
        """A file that cannot even be loaded fails every exercise, and that is one finding."""
        merged: dict[Hashable, Finding] = {}
        for index, finding in enumerate(_ranked(self._unnamed.values())):
            example = finding.example
            cause = index if example.outcome is Outcome.WRONG else example.text.rpartition("\n")[2]
            key = (frozenset(finding.students), example.outcome, cause)
            merged.setdefault(
                key, Finding(example, finding.students)
            ).exercises |= finding.exercises
        return list(merged.values())

    def students_with(self, fingerprint: str) -> list[Student]:
        handins = self._same_code.get(fingerprint, [])
        return sorted((student for handin in handins for student in handin.students), key=by_id)

    def copies(self, but: Collection[str]) -> list[list[Student]]:
        """Students with the same code. A group that hands in one submission is no copy."""
        groups = [
            self.students_with(fingerprint)
            for fingerprint, handins in self._same_code.items()
            if len(handins) > 1 and fingerprint not in but
        ]
        return sorted(groups, key=lambda group: (-len(group), by_id(group[0])))


def by_id(student: Student) -> str:
    return student.id.casefold()


def _is_attempted(report: Report) -> bool:
    return any(check.outcome is not Outcome.NOT_ATTEMPTED for check in report.checks)


def _count(
    findings: dict[Hashable, Finding], key: Hashable, check: CheckResult, students: list[Student]
) -> None:
    example = Example(
        bool(check.mend_first),
        len(check.example),
        shorten(check.example, _LONGEST_EXAMPLE),
        check.exercise,
        check.title,
        check.outcome,
        check.mistake or "",
        check.mistake_text,
    )
    finding = findings.setdefault(key, Finding(example))
    finding.example = min(finding.example, example)
    finding.students.update(students)
    finding.exercises.add(check.exercise)


def _ranked(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(
        findings,
        key=lambda f: (-len(f.students), f.example.mistake, min(map(by_id, f.students)), f.example),
    )
