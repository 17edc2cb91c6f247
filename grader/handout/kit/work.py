"""Calls a student's work through the same code as the grader does."""

import importlib
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.handout.kit.examples import Homework
from grader.handout.kit.finding import find_work
from grader.worker.parsing import Statement
from grader.worker.plain import revive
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
        found = find_work(folder, homework.files)
        files, helpers, self.problems = found.files, found.helpers, found.problems
        for note in found.notes:
            self.note(note)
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
