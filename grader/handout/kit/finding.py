"""Finds and reads a student's work in the handout's folder, by the grader's own rules."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.worker import reading
from grader.worker.choosing import CODE_SUFFIX, candidates
from grader.worker.program import Cells


@dataclass
class Found:
    files: dict[str, Cells] = field(default_factory=dict)
    """Under the names that are asked for. One that has a problem is empty."""
    helpers: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _File:
    folder: Path
    path: PurePosixPath

    def read(self, name: str) -> tuple[Cells, dict[str, str]]:
        """The code, and for a notebook the modules that it writes."""
        label = self.path.name
        text = reading.source_text((self.folder / label).read_bytes())
        if ".ipynb" not in label.lower() and not reading.is_notebook(text):
            return [(label, text)], {}
        try:
            sources = [
                "".join(cell.get("source", "")) if cell["cell_type"] == "code" else None
                for cell in json.loads(text)["cells"]
            ]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise reading.Unreadable("is not a notebook as Jupyter saves one.") from None
        return reading.notebook_code(sources, label, name)

    def is_blank(self, name: str) -> bool:
        with suppress(reading.Unreadable):
            return reading.is_untouched("\n".join(text for _, text in self.read(name)[0]))
        return False


def find_work(folder: Path, wanted: Sequence[str]) -> Found:
    names = (path.name for path in sorted(folder.glob("[!.]*")) if path.is_file())
    code = [_File(folder, PurePosixPath(name)) for name in names if CODE_SUFFIX.search(name)]
    found = Found(files={name: [] for name in wanted})
    for name in wanted:
        _add_file(found, name, code, wanted)
    _add_helpers(found, folder)
    return found


def _add_file(found: Found, name: str, code: list[_File], wanted: Sequence[str]) -> None:
    best, rivals = candidates(name, code, wanted, lambda file: file.is_blank(name))
    if len(best) != 1:
        several = f"Keep one {name}, under that name: {_names(best)} could each be it."
        found.problems[name] = several if best else f"There is no {name} in this folder."
        return
    (file,) = best
    try:
        found.files[name], written = file.read(name)
    except reading.Unreadable as error:
        found.problems[name] = f"{file.path} {error}"
        return
    found.helpers |= written
    imported = reading.imported_words("\n".join(text for _, text in found.files[name]))
    if rivals := [rival for rival in rivals if rival.path.stem not in imported]:
        found.notes.append(f"This ran {file.path}, as the grader would, and not {_names(rivals)}.")
    elif file.path.name != name:
        found.notes.append(f"This ran {file.path} as you last saved it.")


def _names(files: list[_File]) -> str:
    return " and ".join(file.path.name for file in files)


def _add_helpers(found: Found, folder: Path) -> None:
    """The modules beside the files to hand in that those, or other such modules, may import."""
    waiting = [text for cells in found.files.values() for _, text in cells]
    while waiting:
        for word in set(reading.imported_words(waiting.pop())) - {"selfcheck"}:
            for path in [*folder.glob(f"{word}.py"), *folder.glob(f"{word}/**/*.py")]:
                name = path.relative_to(folder).as_posix()
                if name not in found.helpers and name not in found.files:
                    try:
                        found.helpers[name] = reading.source_text(path.read_bytes())
                        waiting.append(found.helpers[name])
                    except reading.Unreadable as error:
                        found.notes.append(f"{name} {error}")
