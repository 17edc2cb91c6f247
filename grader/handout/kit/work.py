"""Finds a student's work, and calls it through the same code as the grader does."""

import importlib
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.handout.kit.examples import Homework
from grader.worker import reading
from grader.worker.parsing import Statement
from grader.worker.plain import revive
from grader.worker.program import Cells
from grader.worker.serve import Calls, Load, Worker

LOADING_SECONDS = 300
# The grader counts processor time, and this counts wall time on a computer that may be slower.
_SLACK = 2
# As in the grader, only the first few slow statements get all their time.
_PATIENT_TRIES = 3
_HURRIED_SHARE = 1 / 6


class Work(Worker):
    """Tells the launcher what it starts and how long that may take, so that it can be stopped."""

    def __init__(self, homework: Homework, folder: Path, channel: int, stuck: list[str]) -> None:
        self.homework, self.stuck = homework, stuck
        self._reply: dict[str, Any] = {}
        printed = Path("printed")
        printed.write_bytes(bytes(4096))
        super().__init__(channel, os.open(printed, os.O_RDWR))
        self.begin("", LOADING_SECONDS)
        files = {name: self._choose(folder / name) for name in homework.files}
        helpers = _helpers(folder, files)
        texts = [text for cells in files.values() for _, text in cells]
        self._preload("\n".join([*texts, *helpers.values()]))
        functions = {name: e.file for name, e in homework.exercises.items() if not e.is_script}
        self._start(
            Load(
                files=files,
                helpers=helpers,
                functions=functions,
                packages=list(homework.packages),
                names=homework.names,
                seed=0,
                call_seconds=homework.call_seconds,
                skip=frozenset(stuck),
                definitions_only=False,
            )
        )
        for place, reason in self._notes().items():
            self.note(f"Passed over {place}: {reason}")

    def tell(self, **message: Any) -> None:
        super().send(message)

    def renamed(self, text: str) -> str:
        """With the course's own names for the constants and variables of a script."""
        return re.sub(r"\w+", lambda word: self.homework.names.get(word[0], word[0]), text)

    def note(self, text: str) -> None:
        self.tell(note=text)

    def begin(self, what: str, seconds: float) -> None:
        self.tell(begins=what, seconds=seconds)

    def send(self, message: dict[str, Any]) -> None:
        """Keeps what a worker would send to the judge."""
        self._reply = message

    def call(
        self,
        exercise: str,
        driver: Callable[..., Any] | None,
        case: dict[str, Any],
        weight: int = 1,
    ) -> dict[str, Any]:
        """The worker's reply. The call may take `weight` times as long as a graded one."""
        self.begin(exercise, self.homework.call_seconds * _SLACK * weight)
        try:
            file = self.homework.exercises[exercise].file
            self._answer(Calls(exercise, file, driver, {}), 0, case)
        finally:
            self.begin("", LOADING_SECONDS)
        reply: dict[str, Any] = json.loads(json.dumps(self._reply), object_hook=revive)
        return reply

    def missing_package(self, error: str) -> str | None:
        """A package that the student asked for and the grader has, but this computer lacks."""
        errors = "\n".join([error, *self._program.passed_over.values()])
        asked = re.findall(r"No module named '(\w+)", errors)
        return next((name for name in asked if name in self.homework.packages), None)

    def _announce(self, statement: Statement) -> None:
        if self._loading:
            share = 1 if len(self.stuck) < _PATIENT_TRIES else _HURRIED_SHARE
            seconds = self.homework.call_seconds * _SLACK * share
            self.begin(statement.place, LOADING_SECONDS if statement.is_import else seconds)

    def _preload(self, source: str) -> None:
        """A first import can be slow, and that must not count against the student's code."""
        for name, module in self.homework.packages.items():
            if re.search(rf"(?m)^\s*(import|from)\b.*\b{name}\b", source):
                with suppress(ImportError):
                    importlib.import_module(module)

    def _choose(self, file: Path) -> Cells:
        """As the grader does: the .py file, unless only the notebook was filled in."""
        script = _read(file)
        try:
            notebook = _read(file.with_suffix(".ipynb"))
        except (ValueError, LookupError, TypeError):
            self.note(f"{file.stem}.ipynb is not a notebook as Jupyter saves one.")
            return script
        if _is_untouched(notebook):
            return script
        if not _is_untouched(script):
            self.note(f"You changed {file.name} and its notebook. This ran {file.name}.")
            return script
        self.note(f"This ran {file.stem}.ipynb as you last saved it.")
        return notebook


def _read(path: Path) -> Cells:
    if not path.is_file():
        return []
    if path.suffix == ".py":
        return [(path.name, reading.source_text(path.read_bytes()))]
    cells = json.loads(path.read_text("utf-8-sig", errors="replace"))["cells"]
    sources = ["".join(c.get("source", "")) if c["cell_type"] == "code" else None for c in cells]
    return reading.notebook_code(sources, path.name, f"{path.stem}.py")[0]


def _is_untouched(cells: Cells) -> bool:
    return not cells or reading.is_untouched("\n".join(text for _, text in cells))


def _helpers(folder: Path, files: dict[str, Cells]) -> dict[str, str]:
    """The modules beside the files to hand in that those, or other such modules, may import."""
    helpers: dict[str, str] = {}
    waiting = [text for cells in files.values() for _, text in cells]
    while waiting:
        for word in set(reading.imported_words(waiting.pop())) - {"selfcheck"}:
            for path in [*folder.glob(f"{word}.py"), *folder.glob(f"{word}/**/*.py")]:
                name = path.relative_to(folder).as_posix()
                if name not in helpers and name not in files:
                    helpers[name] = "".join(text for _, text in _read(path))
                    waiting.append(helpers[name])
    return helpers
