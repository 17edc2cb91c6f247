"""Finds an assignment's folder and reads its assignment.toml. Runs none of its Python."""

import difflib
import re
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct, field

from grader.errors import GraderError
from grader.report import Visibility

SETTINGS_FILE = "assignment.toml"
SHIPPED = Path(__file__).resolve().parent.parent / "assignments"

Points = Annotated[float, Meta(ge=0, le=10_000)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Seconds = Annotated[float, Meta(gt=0, le=3600)]
_FILE_NAME = r"^[\w-]+\.py$"
_IDENTIFIER = r"^[A-Za-z_]\w*$"
_REQUIREMENT = r"^[A-Za-z0-9][\w.-]*([<>=!~]=?[\w.*]+,?)*$"
_PATTERNS = {
    _FILE_NAME: "a file name such as homework.py",
    _IDENTIFIER: "a Python name",
    _REQUIREMENT: "a package such as scipy or scipy==1.15.3",
}
FileName = Annotated[str, Meta(pattern=_FILE_NAME)]
Identifier = Annotated[str, Meta(pattern=_IDENTIFIER)]
Requirement = Annotated[str, Meta(pattern=_REQUIREMENT)]


class Table(Struct, forbid_unknown_fields=True, frozen=True):
    """A table of the settings file, in which an unknown key is an error."""


class Limits(Table, frozen=True):
    call_seconds: Seconds = 3
    exercise_seconds: Seconds = 30
    memory_mib: Annotated[int, Meta(ge=64, le=65_536)] = 400


class CheckSettings(Table, frozen=True):
    points: Points | None = None
    visibility: Visibility | None = None


class ExerciseSettings(Table, frozen=True):
    points: Points
    file: FileName | None = None
    visibility: Visibility | None = None
    checks: dict[str, CheckSettings] = field(default_factory=dict)


class LatePolicy(Table, frozen=True):
    percent_per_day: Percent
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0
    max_percent: Percent = 100


class Settings(Table, frozen=True):
    format: Annotated[int, Meta(ge=1, le=1)]
    title: str
    exercises: Annotated[dict[str, ExerciseSettings], Meta(min_length=1)]
    file: FileName | None = None
    seed: int = 0
    visibility: Visibility = "visible"
    packages: dict[Identifier, Requirement] = field(default_factory=dict)
    """Extra packages for students: the name to import, and what pip installs for it."""
    names: dict[Identifier, Identifier] = field(default_factory=dict)
    """What this course's scripts call the constants and variables that the checks use."""
    limits: Limits = field(default_factory=Limits)
    late: LatePolicy | None = None
    feedback_per_day: Annotated[int, Meta(ge=1)] | None = None

    def __post_init__(self) -> None:
        for name, exercise in self.exercises.items():
            if not (exercise.file or self.file):
                raise ValueError(f"Expected a `file`, at the top or in `exercises.{name}`")
        if not self.graded:
            raise ValueError("Expected `points` above 0 for at least one exercise")

    @property
    def graded(self) -> dict[str, ExerciseSettings]:
        """The exercises that are worth points, in order."""
        return {name: exercise for name, exercise in self.exercises.items() if exercise.points}

    @property
    def points(self) -> float:
        return round(sum(exercise.points for exercise in self.exercises.values()), 2)

    @property
    def files(self) -> list[str]:
        """The files that a student hands in."""
        return list(dict.fromkeys(map(self.file_of, self.graded)))

    def file_of(self, exercise: str) -> str:
        return self.exercises[exercise].file or self.file or ""

    def renamed(self, text: str) -> str:
        """`text` with this course's own `names` in place of the shipped ones."""
        if not self.names:
            return text
        return re.sub(r"\w+", lambda word: self.names.get(word[0], word[0]), text)


def shipped_names() -> list[str]:
    return sorted(file.parent.name for file in SHIPPED.glob(f"*/{SETTINGS_FILE}"))


def find_assignment(name_or_path: str) -> Path:
    """The folder meant. One of the user's own wins over a shipped assignment of the same name."""
    if (Path(name_or_path) / SETTINGS_FILE).is_file():
        return Path(name_or_path).resolve()
    if name_or_path in shipped_names():
        return SHIPPED / name_or_path
    raise GraderError(
        f"There is no assignment {name_or_path!r}: give one of {', '.join(shipped_names())}, "
        f"or a folder that holds {SETTINGS_FILE}."
    )


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    try:
        table = msgspec.toml.decode(path.read_text(encoding="utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise GraderError(f"{path} is not valid TOML in UTF-8: {error}.") from None
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        raise GraderError(f"{path}: {_explain(error, table)}.") from None


def _explain(error: msgspec.ValidationError, table: dict[str, Any]) -> str:
    """msgspec's message, with the key spelled out and with what could have stood there."""
    problem, _, place = str(error).partition(" - at ")
    keys: list[str] = []
    kind: Any = msgspec.inspect.type_info(Settings)
    for step in re.findall(r"\w+|\[\.\.\.\]", place.rpartition("$")[2]):
        if step == "[...]":
            # msgspec leaves out a dictionary's key. It stops at the first bad entry.
            kind = kind.value_type
            step = next((key for key in table if not _fits(table[key], kind)), "*")
        else:
            kind = next(entry.type for entry in kind.fields if entry.name == step)
            kind = getattr(kind, "types", [kind])[0]
        keys.append(step)
        table = table.get(step, {})
    unknown = re.search(r"unknown field `(.*)`", problem)
    lacks_points = "Expected `object`" in problem and len(keys) > 1 and hasattr(kind, "fields")
    keys += [unknown[1]] if unknown else []
    if (unknown or lacks_points) and len(keys) > 1 and keys[-1] in Settings.__struct_fields__:
        problem = "This key belongs at the top of the file, above the first [heading]"
    elif unknown:
        known = [entry.name for entry in kind.fields]
        close = difflib.get_close_matches(unknown[1], known, n=1)
        problem = f"Unknown key; expected {' or '.join(close or known)}"
    elif lacks_points:
        problem = f"Expected a table, as in {keys[-1]}.points = 10"
    elif "enum value" in problem:
        problem += f"; expected {' or '.join(get_args(Visibility))}"
    elif "matching regex" in problem:
        problem = f"Expected {next(v for k, v in _PATTERNS.items() if repr(k) in problem)}"
    return f"{'.'.join(keys)}: {problem}" if keys else problem


def _fits(value: Any, kind: Any) -> bool:
    """`kind` describes one of the tables, or text with a pattern."""
    try:
        msgspec.convert(
            value, getattr(kind, "cls", None) or Annotated[str, Meta(pattern=kind.pattern)]
        )
    except msgspec.ValidationError:
        return False
    return True
