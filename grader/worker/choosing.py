"""Which of a student's files is the one asked for, for the grader and the self-check alike."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import Protocol, TypeVar

CODE_SUFFIX = re.compile(r"(\.(py|ipynb))+(\.txt)?$", re.IGNORECASE)
# What browsers, Canvas and file managers add to the name of a second copy.
COPY_MARK = re.compile(r"( ?\(\d+\)|-\d+|-[0-9a-f-]{36})$")
MAX_COMPARED = 10

_ACCESSORY = re.compile(r"(tests?_.*|.*_tests?|conftest|__init__|setup|watch)\.py")


class _Placed(Protocol):
    @property
    def path(self) -> PurePosixPath: ...


File = TypeVar("File", bound=_Placed)


def candidates(
    name: str, code: Sequence[File], wanted: Sequence[str], is_blank: Callable[[File], bool]
) -> tuple[list[File], list[File]]:
    """The files that could each be meant as `name`, and those that look like work on it but lose.

    `is_blank` reads a file, to tell whether it holds no work, as an untouched starter does.
    """
    others = {_stem(other) for other in wanted if other != name}
    stems = [(file, _stem(file.path.name)) for file in code]
    free = [(f, stem) for f, stem in stems if stem not in others and not _is_accessory(f.path)]
    named = [file for file, stem in free if _stem(name) in stem]
    unnamed = [file for file, stem in free if _stem(name) not in stem and len(wanted) == 1]
    if not named:
        return unnamed or list(code) * (len(wanted) == len(code) == 1), []
    if len(named) + len(unnamed) == 1 or len(named) > MAX_COMPARED:
        return _most_exact(name, named), []
    # The handout has the starter as a file and as a notebook, and students fill in one or neither.
    if worked_on := [file for file in named if not is_blank(file)]:
        best = _most_exact(name, worked_on)
        return best, [file for file in worked_on if file not in best]
    worked_on = [file for file in unnamed[:MAX_COMPARED] if not is_blank(file)]
    if len(worked_on) == 1 and len(unnamed) <= MAX_COMPARED:
        return worked_on, []
    return _most_exact(name, named)[-1:], worked_on


def _most_exact(name: str, files: list[File]) -> list[File]:
    exact = [file for file in files if file.path.name == name]
    top = min((len(file.path.parts) for file in exact), default=0)
    return [file for file in exact if len(file.path.parts) == top] or files


def _stem(file_name: str) -> str:
    """A name without its extension, letter case, punctuation or copy number."""
    return re.sub(r"[\W_]", "", COPY_MARK.sub("", CODE_SUFFIX.sub("", file_name)).lower())


def _is_accessory(path: PurePosixPath) -> bool:
    """Whether the name is that of a test, or of a file that comes with the handout."""
    return bool(_ACCESSORY.fullmatch(path.name.lower())) or "selfcheck" in path.parts[:-1]
