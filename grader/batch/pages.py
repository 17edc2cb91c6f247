"""Writes the class report and each student's feedback as pages that need nothing else."""

import re
import statistics
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

import jinja2
import msgspec

from grader.batch.gradebook import Filled
from grader.batch.pool import Result
from grader.batch.roster import Student
from grader.batch.sheets import number
from grader.batch.tally import Tally, by_id
from grader.settings import Settings

_BANDS = 10


@dataclass(frozen=True)
class Run:
    """What the class report tells besides the results."""

    settings: Settings
    layout: str
    sandbox: str
    model: str = ""
    """The model solution's fingerprint."""
    starter: str = ""
    notes: Sequence[str] = ()
    gradebook: Filled | None = None


def feedback_file(student: Student) -> str:
    return f"students/{student.id}/feedback.html"


def feedback_page(student: Student, result: Result, settings: Settings) -> str:
    """Checks that are not visible are left out of the score too, which would give them away."""
    report = result.report
    if report:
        visible = [check for check in report.checks if check.visibility == "visible"]
        report = msgspec.structs.replace(report, checks=visible)
    page = _templates().get_template("feedback.html")
    return page.render(student=student, report=report, reason=result.reason, settings=settings)


def report_page(tally: Tally, run: Run) -> str:
    rows = tally.rows()
    scores = [row.score for row in rows if row.score is not None]
    page = _templates().get_template("report.html")
    return page.render(
        run=run,
        settings=run.settings,
        rows=rows,
        scores=scores,
        median=statistics.median(scores or [0]),
        bands=score_bands(scores, run.settings.points),
        passes=tally.passes,
        mistakes=tally.mistakes(),
        unnamed=tally.unnamed_failures(),
        like_model=tally.students_with(run.model),
        copies=tally.copies(but=(run.model, run.starter)),
    )


def score_bands(scores: Sequence[float], points: float) -> list[int]:
    """How many scores fall in each tenth, and last, how many are full marks."""
    counts = [0] * (_BANDS + 1)
    for score in scores:
        counts[round(score * 100) * _BANDS // round(points * 100)] += 1
    return counts


def _blocks(text: str) -> list[tuple[bool, str]]:
    """Feedback in pieces, each with whether it is code or a table, as indented lines are."""
    # An empty line within code is part of it: pasted into a prompt, a class must end with one.
    runs = re.split(r"((?:^ .*\n*)+)", text, flags=re.MULTILINE)
    pieces = [(n % 2 == 1, textwrap.dedent(run).strip("\n")) for n, run in enumerate(runs)]
    return [piece for piece in pieces if piece[1]]


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grader.batch"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=number,
        blocks=_blocks,
        flatten=lambda groups: set().union(*groups),
        in_order=lambda students: sorted(students, key=by_id),
        feedback_link=lambda student: quote(feedback_file(student)),
    )
    return environment
