"""Fills in a gradebook. A score goes to a line only if that line is surely the student's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.batch.roster import Student
from grader.batch.sheets import number, sheet_text
from grader.batch.tally import Row
from grader.text import one_line

GRADEBOOK_FILE = "gradebook.csv"


@dataclass(eq=False)
class Line:
    """One student in the instructor's sheet."""

    name: str
    known_as: dict[str, str]
    """By `canvas`, `moodle`, `sid`, `email` or `login`."""
    cells: list[str]
    """What is uploaded, with the present grade still in its place."""
    maximum: float | None
    closed: str = ""
    """Why no grade may be entered, if so."""
    team: str = ""


@dataclass
class Filled:
    text: str
    summary: str
    problems: dict[str, list[str]]
    """Names under the heading that says what is the matter with them."""


@dataclass
class Gradebook:
    platform: str
    header: list[str]
    grade_column: int
    lines: list[Line]
    delimiter: str = ","

    def __post_init__(self) -> None:
        self._index: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for line in self.lines:
            for kind, value in line.known_as.items():
                self._index[kind, _key(value)].append(line)
            self._index["name", _name_key(line.name)].append(line)
            self._index["team", _letters(line.team)].append(line)

    def lines_of(self, student: Student) -> list[Line]:
        """The student's line or the team's lines. Empty if it could be either of two."""
        if "moodle" in student.known_as and self.platform == "Moodle":
            return self._by_participant(student)
        for clues in self._clues(student):
            if lines := {line for clue in clues if clue[1] for line in self._index[clue]}:
                return list(lines) if len(lines) == 1 else []
        return []

    def _by_participant(self, student: Student) -> list[Line]:
        """A team's number may happen to be some participant's, so the name must agree too."""
        name = _letters(student.name)
        lines = self._index["moodle", _key(student.known_as["moodle"])]
        # Under blind marking, "Participant" in the download is "Participant 123" in the sheet.
        own = [line for line in lines if _letters(line.name.rstrip("0123456789")) in name]
        if len(own) == 1:
            return own
        return self._index["team", name] if name else []

    def _clues(self, student: Student) -> Iterator[list[tuple[str, str]]]:
        """Surest first. A name counts only where nothing better is known."""
        known = {kind: _key(value) for kind, value in student.known_as.items()}
        if "canvas" in known:
            yield [("canvas", known["canvas"])]
        elif "email" in known:
            email = known["email"]
            yield [("sid", known["sid"]), ("email", email), ("login", email)]
            yield [("login", email.partition("@")[0])]
        else:
            kinds = ("canvas", "moodle", "sid", "email", "login")
            yield [(kind, known.get("entry", "")) for kind in kinds]
            yield [("name", _name_key(student.known_as.get("entry", student.name)))]

    def fill(self, rows: Sequence[Row], points: float) -> Filled:
        problems: dict[str, list[str]] = defaultdict(list)
        scores: dict[Line, list[float]] = {line: [] for line in self.lines}
        for row in rows:
            if row.score is not None:
                lines = self.lines_of(row.student)
                for line in lines:
                    scores[line].append(row.score)
                if not lines:
                    problems["Graded, but not found once in the gradebook"].append(
                        row.student.label
                    )
        table = [self.header]
        for line, own in scores.items():
            if obstacle := _obstacle(line, own):
                problems[obstacle].append(one_line(line.name))
                continue
            cells = list(line.cells)
            grade = f"{own[0] * (line.maximum or points) / points:.2f}"
            earlier = cells[self.grade_column].strip().replace(",", ".")
            if earlier not in ("", grade, number(float(grade))):
                problems["Uploading replaces another grade"].append(one_line(line.name))
            cells[self.grade_column] = grade.replace(".", ",") if self.delimiter == ";" else grade
            table.append(cells)
        summary = self._summary(len(table) - 1, points)
        return Filled(sheet_text(table, self.delimiter), summary, dict(problems))

    def _summary(self, count: int, points: float) -> str:
        title = one_line(self.header[self.grade_column])
        text = f'Filled in "{title}" for {count} of the {len(self.lines)} in {self.platform}.'
        for maximum in sorted({line.maximum or 0 for line in self.lines} - {points}):
            text += (
                f" Scores are scaled from {points:g} to the gradebook's {maximum:g} points."
                if maximum
                else f" The gradebook gives no maximum, so scores are out of {points:g}."
            )
        return text


def _obstacle(line: Line, scores: list[float]) -> str:
    if not scores:
        return "In the gradebook, with no graded submission"
    if len(scores) > 1:
        return "Left out, as several submissions are theirs"
    return line.closed and f"Left out, as {line.closed}"


def _key(identifier: str) -> str:
    """Spreadsheets drop a number's leading zeros."""
    text = unicodedata.normalize("NFC", identifier).strip().casefold()
    return text.lstrip("0") if text.isdigit() else text


def _name_key(name: str) -> str:
    """The same for "Quill, Avery" and avery_quill, but not for quill_avery, who may be another."""
    last, _, first = name.partition(",")
    return _letters(first + last)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
