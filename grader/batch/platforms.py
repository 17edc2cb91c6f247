"""Reads Canvas's gradebook export and Moodle's grading worksheet."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.batch.gradebook import Gradebook, Line
from grader.batch.sheets import Sheet, as_text, plain, read_sheet
from grader.errors import GraderError
from grader.text import listed, one_line

_SIS_COLUMNS = ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"]
_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?\((?P<id>\d+)\)")
_CLOSED_IN_CANVAS = {"ex": "they are excused", "n/a": "it is not assigned to them"}
_PARTICIPANT = re.compile(r"(?P<word>\D+?)\s*(?P<id>\d+)")
# The last mark is the decimal one. Three digits after it could as well be thousands.
_POINTS = re.compile(r"(?P<whole>\d{1,3}(?:[.,\s]\d{3})+(?=[.,])|\d+)(?:[.,](?P<part>\d+))?")


def read_gradebook(path: Path, column: str | None, titles: Sequence[str]) -> Gradebook:
    """`titles` are the assignment's own names, by which its column may be found."""
    moodle = {"identifier", plain(column or "identifier")}
    sheet = read_sheet(path, lambda row: _is_canvas(row) or (len(row) > 2 and bool(row & moodle)))
    if not sheet:
        raise GraderError(
            f"{path} is neither a Canvas gradebook export nor a Moodle grading worksheet. "
            "For a worksheet that is not in English, name its grade column with --column."
        )
    is_canvas = _is_canvas(set(map(plain, sheet.header)))
    gradebook = _canvas(sheet, column, titles) if is_canvas else _moodle(sheet, column)
    if not gradebook.lines:
        raise GraderError(f"{path} lists no students.")
    return gradebook


def _is_canvas(header: set[str]) -> bool:
    return header >= {"student", "id"} or header >= {"lastname", "firstname", "id"}


def _canvas(sheet: Sheet, column: str | None, titles: Sequence[str]) -> Gradebook:
    """The upload has one assignment and no points row, so it can change nothing else."""
    students = [row for row in sheet.rows if sheet.cell(row, "ID") and row != sheet.header]
    place = _canvas_column(sheet, students, column, titles)
    points = [row[place] for row in sheet.rows if "points possible" in map(plain, row)]
    maximum = _maximum(sheet, points[0]) if points and points[0].strip() else None
    sis = [title for title in _SIS_COLUMNS if sheet.column(title) is not None]
    identity = ["ID", *(sis if "SIS Login ID" in sis else []), "Section"]
    lines = []
    for row in students:
        split_name = f"{sheet.cell(row, 'LastName')}, {sheet.cell(row, 'FirstName')}"
        name = sheet.cell(row, "Student") or split_name
        known_as = {
            "canvas": sheet.cell(row, "ID"),
            "sid": sheet.cell(row, "SIS User ID"),
            "login": sheet.cell(row, "SIS Login ID"),
        }
        if not known_as["canvas"].isdigit():
            raise GraderError(
                f"{sheet.path}: the ID of {one_line(name)} is {known_as['canvas']!r}, which is "
                "not a whole number. Export the gradebook again."
            )
        cells = [*map(as_text, [name, *(sheet.cell(row, title) for title in identity)]), row[place]]
        closed = _CLOSED_IN_CANVAS.get(plain(row[place]), "")
        lines.append(Line(name, known_as, cells, maximum, closed))
    header = ["Student", *identity, sheet.header[place]]
    return Gradebook("Canvas", header, -1, lines, ";" if sheet.delimiter == ";" else ",")


def _canvas_column(
    sheet: Sheet, students: list[list[str]], column: str | None, titles: Sequence[str]
) -> int:
    names = {
        place: {plain(text) for text in (found[0], *found.groups())}
        for place, title in enumerate(sheet.header)
        if (found := _ASSIGNMENT.fullmatch(title))
    }
    if not names:
        raise GraderError(f"{sheet.path} has no assignment's column: publish it, and export again.")
    asked = {plain(title) for title in ([column] if column else titles)}
    places = [place for place in names if names[place] & asked]
    if not places and not column:
        # A title that is merely alike is trusted only if there is no grade to lose under it.
        places = [
            place
            for place in names
            if len(names) == 1
            or (
                any(_is_alike(name, title) for name in names[place] for title in asked)
                and not any(re.search(r"\d", row[place]) for row in students)
            )
        ]
    if len(places) != 1:
        options = listed([repr(sheet.header[place]) for place in places or names])
        raise GraderError(f"Say with --column which column of {sheet.path} to fill, of {options}.")
    return places[0]


def _is_alike(one: str, other: str) -> bool:
    """Whether the words of one stand in the other."""
    shorter, longer = sorted((re.sub(r"\W+", " ", f" {text} ") for text in (one, other)), key=len)
    return shorter in longer


def _moodle(sheet: Sheet, column: str | None) -> Gradebook:
    """In another language the columns go by place: identifier, name, ..., grade, maximum."""
    place = sheet.column(column or "Grade")
    if place is None:
        raise GraderError(f"{sheet.path} has no column {column or 'Grade'!r}: see --column.")
    is_english = sheet.column("Identifier") is not None
    if is_english and sheet.column("Last modified (grade)") is None:
        raise GraderError(f"{sheet.path} lacks 'Last modified (grade)', which Moodle needs.")
    limit = sheet.column("Maximum grade") if is_english else place + 1
    if limit is None or limit == len(sheet.header):
        raise GraderError(f"{sheet.path} has no maximum grade: the assignment must use points.")
    # Moodle takes the instructor's comments back in, so they must stay as they are.
    comments = sheet.column("Feedback comments")
    first = sheet.column("Identifier") or 0
    lines = []
    for row in (row for row in sheet.rows if row != sheet.header):
        # Moodle finds the number by counting characters.
        identifier = row[first] = " ".join(row[first].split())
        if not (participant := _PARTICIPANT.fullmatch(identifier)):
            raise GraderError(f"{sheet.path}: {identifier!r} is not like 'Participant 123'.")
        email = next((cell for cell in row if re.fullmatch(r"\S+@\S+", cell.strip())), "")
        known_as = {
            "moodle": participant["id"],
            "sid": sheet.cell(row, "ID number"),
            "email": sheet.cell(row, "Email address") if is_english else email,
            "login": sheet.cell(row, "Username"),
        }
        known_as["login"] = known_as["login"] or known_as["email"].partition("@")[0]
        name = sheet.cell(row, "Full name") if is_english else row[1].strip()
        cells = [cell if at == comments else as_text(cell) for at, cell in enumerate(row)]
        locked = plain(sheet.cell(row, "Grade can be changed")) == "no"
        closed = "their grade is locked" if locked else ""
        maximum, team = _maximum(sheet, row[limit]), sheet.cell(row, "Group")
        lines.append(Line(name or identifier, known_as, cells, maximum, closed, team))
    return Gradebook("Moodle", sheet.header, place, lines)


def _maximum(sheet: Sheet, cell: str) -> float:
    found = _POINTS.fullmatch(cell.strip())
    if not found or len(found["part"] or "") == 3:
        raise GraderError(f"{sheet.path}: the maximum grade {cell!r} is not a number like 20.00.")
    return float(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0"))
