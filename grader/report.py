"""The result of grading one submission. Every output is made from it."""

from enum import Enum
from typing import Literal

from msgspec import Struct

Visibility = Literal["visible", "after_due_date", "after_published", "hidden"]


class Outcome(str, Enum):
    PASSED = "passed"
    WRONG = "wrong"
    CRASHED = "crashed"
    OUT_OF_TIME = "out_of_time"
    OUT_OF_MEMORY = "out_of_memory"
    NOT_ATTEMPTED = "not_attempted"
    SKIPPED = "skipped"
    GRADER_FAULT = "grader_fault"


class CheckResult(Struct, kw_only=True):
    exercise: str
    check: str
    title: str
    outcome: Outcome
    max_score: float
    visibility: Visibility = "visible"
    example: str = ""
    """The failing call and what is wrong with its result. It holds the student's own text."""
    mistake: str | None = None
    mistake_text: str = ""
    mend_first: str | None = None
    """A failing exercise that this one calls."""
    behaviour: str = ""
    """Equal for failures of this check that gave the same results."""

    @property
    def score(self) -> float:
        return self.max_score if self.outcome is Outcome.PASSED else 0.0

    @property
    def feedback(self) -> str:
        """All that the student reads under the check's title, as plain text."""
        parts = [
            self.mistake and f"Mistake ({self.mistake}): {self.mistake_text}",
            self.mend_first
            and f"This calls your {self.mend_first}, which fails its own checks. Mend that first.",
            self.example,
        ]
        return "\n\n".join(part for part in parts if part)


class Report(Struct, kw_only=True):
    title: str
    checks: list[CheckResult]
    notes: list[str]
    """What the student should know that costs no points."""
    sandbox: str
    """The sandbox that was used: docker, local or none."""

    @property
    def score(self) -> float:
        return round(sum(check.score for check in self.checks), 2)

    @property
    def max_score(self) -> float:
        return round(sum(check.max_score for check in self.checks), 2)

    @property
    def faulted(self) -> bool:
        """Whether a fault of the grader's makes the score meaningless."""
        return any(check.outcome is Outcome.GRADER_FAULT for check in self.checks)

    def by_exercise(self) -> dict[str, list[CheckResult]]:
        groups: dict[str, list[CheckResult]] = {}
        for check in self.checks:
            groups.setdefault(check.exercise, []).append(check)
        return groups
