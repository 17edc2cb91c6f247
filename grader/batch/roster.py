"""Who handed in what, and the name that each student has in the output."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from grader.batch.listing import Item
from grader.errors import SubmissionError
from grader.intake.entries import Entry
from grader.text import one_line

_LONGEST_ID_BYTES = 120
# What some system forbids in a folder's name, hides, or reads as the start of a formula.
_UNFIT = re.compile(r'[<>:;"/\\|?*\t]|^[.=+@\s-]|[.\s]$')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *(\.|$)", re.I)


@dataclass(eq=False)
class Student:
    id: str
    """Once the class is read, this is unique, and it is the name of the student's folder."""
    name: str
    email: str = ""
    known_as: dict[str, str] = field(default_factory=dict)
    """What a gradebook may know them by: `canvas`, `moodle`, `sid`, `email` or `entry`."""

    @property
    def label(self) -> str:
        return self.id if self.name in ("", self.id) else f"{self.name} ({self.id})"


@dataclass(eq=False)
class Handin:
    """One submission, which a group may share."""

    students: list[Student]
    items: list[tuple[Item, str]] = field(default_factory=list)
    """Each with the name that the student gave it, if the platform has changed that."""
    late: bool = False
    remarks: list[str] = field(default_factory=list)
    """For the instructor alone."""

    @property
    def source(self) -> str:
        return "; ".join(one_line(item.name) for item, _ in self.items)

    def entries(self) -> list[Entry]:
        entries = [
            # A name that is not valid Unicode could not be sent to a station.
            replace(entry, path=PurePosixPath(one_line(name or str(entry.path))))
            for item, name in self.items
            for entry in item.entries()
        ]
        if not entries:
            raise SubmissionError("No files were handed in.")
        return entries


def settle_ids(handins: Sequence[Handin]) -> None:
    """Makes each id a folder name that every system allows and tells from all the others."""
    students = [(student, handin) for handin in handins for student in handin.students]
    for student, _ in students:
        student.id = _folder_name(student.id)
        student.name, student.email = one_line(student.name), one_line(student.email)
    claims = Counter(_folded(student.id) for student, _ in students)
    taken = {claim for claim, count in claims.items() if count == 1}
    for student, handin in students:
        if claims[_folded(student.id)] == 1:
            continue
        handin.remarks.append(f"Another entry is also named {student.id}; they are kept apart.")
        if "entry" in student.known_as:
            student.id = _folder_name(handin.source)
        wish, number = student.id, 1
        while _folded(student.id) in taken:
            number += 1
            student.id = f"{wish} ({number})"
        taken.add(_folded(student.id))


def _folder_name(text: str) -> str:
    text = unicodedata.normalize("NFC", one_line(text))
    text = _UNFIT.sub("_", text.encode()[:_LONGEST_ID_BYTES].decode(errors="ignore"))
    return f"_{text}" if not text or _RESERVED_ON_WINDOWS.match(text) else text


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.upper().casefold())
