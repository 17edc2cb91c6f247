"""Writes grades.csv."""

import re
from collections.abc import Sequence

from grader.batch.sheets import as_text, number, sheet_text
from grader.batch.tally import Row
from grader.settings import Settings

# Where lists are separated by semicolons, Excel starts a new cell at each.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+@-])')


def grades_csv(rows: Sequence[Row], settings: Settings) -> str:
    first = ["student", "name", "email", "score", "max_score", "status"]
    header = [*first, *settings.graded, "late", "mistakes", "handed_in", "remarks"]
    return sheet_text([header, *(_cells(row, settings) for row in rows)])


def _cells(row: Row, settings: Settings) -> list[str]:
    cells = [
        row.student.id,
        row.student.name,
        row.student.email,
        "" if row.score is None else number(row.score),
        number(settings.points),
        f"not graded: {row.reason}" if row.score is None else "graded",
        *(number(row.points[name]) if row.points else "" for name in settings.graded),
        "late" if row.handin.late else "",
        " ".join(row.mistakes),
        row.handin.source,
        row.remarks,
    ]
    return [_FORMULA_AFTER_SEMICOLON.sub(";'", as_text(cell)) for cell in cells]
