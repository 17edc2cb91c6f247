"""The worker's side of the conversation: load the submission, then answer calls with plain data.

Requests are pickled, since they come from the judge. Replies are JSON, each behind its length.
"""

import json
import os
import pickle
import sys
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import Any

from grader.worker import surroundings, tracebacks
from grader.worker.missing import why_missing, why_unwritten
from grader.worker.parsing import Statement
from grader.worker.plain import MAX_REPLY_BYTES, TooBig, plain
from grader.worker.program import Cells, Program, ScriptRun

_MAX_NOTES = 20
_MAX_SOURCE = 20_000


@dataclass(frozen=True)
class Load:
    files: dict[str, Cells]
    helpers: dict[str, str]
    functions: dict[str, str]
    """The file of each function that is graded. Scripts are not run until they are called."""
    packages: list[str]
    names: dict[str, str]
    seed: int
    call_seconds: float
    skip: frozenset[str]
    """The places of statements that stopped an earlier worker."""
    definitions_only: bool


@dataclass(frozen=True)
class Calls:
    exercise: str
    file: str
    driver: Callable[..., Any] | None
    cases: dict[int, bytes]
    """By the number that its reply must bear. Each is pickled apart, so none shares an argument."""


class Worker:
    def __init__(self, channel: int, printed: int) -> None:
        self._channel = channel
        self._requests = os.fdopen(channel, "rb")
        self._printed = surroundings.Printed(printed)
        self._output = sys.stdout
        self._loading = True
        os.close(printed)

    def send(self, message: dict[str, Any]) -> None:
        data = json.dumps(message, separators=(",", ":")).encode()
        if len(data) > MAX_REPLY_BYTES:
            raise TooBig
        data = len(data).to_bytes(4, "big") + data
        while data:
            data = data[os.write(self._channel, data) :]

    def serve(self) -> None:
        self._start(pickle.load(self._requests))
        while True:
            calls: Calls = pickle.load(self._requests)
            for number, case in calls.cases.items():
                self._answer(calls, number, pickle.loads(case))

    def _start(self, load: Load) -> None:
        warnings.simplefilter("ignore")
        surroundings.seed_entropy(load.seed)
        surroundings.skip_pauses(load.call_seconds)
        surroundings.imitate_notebook()
        self._load = load
        self._program = Program(
            load.files, load.helpers, [*load.packages, "IPython"], self._skips, self._announce
        )
        try:
            self._modules = {
                file: self._program.load(file) for file in set(load.functions.values())
            }
        except MemoryError:
            self.send({"type": "Raised", "kind": "memory"})
            return
        self._loading = False
        self.send({"type": "Loaded", "calls": self._call_graph(), "notes": self._notes()})

    def _skips(self, statement: Statement) -> bool:
        is_definition = statement.defines or statement.is_import
        return statement.place in self._load.skip or (
            self._load.definitions_only and self._loading and not is_definition
        )

    def _announce(self, statement: Statement) -> None:
        if self._loading:
            self.send({"type": "Running", "place": statement.place})

    def _notes(self) -> dict[str, str]:
        return dict(list(self._program.passed_over.items())[:_MAX_NOTES])

    @cached_property
    def _defined(self) -> dict[str, Statement]:
        parsed = self._program.parsed.values()
        return {s.defines: s for statements in parsed for s in statements if s.defines}

    @cached_property
    def _unwritten(self) -> list[CodeType]:
        """By their code and not their name, which may since have gone to another function."""
        return [
            constant
            for statements in self._program.parsed.values()
            for statement in statements
            if statement.is_empty_function and statement.code
            for constant in statement.code.co_consts
            if isinstance(constant, CodeType)
        ]

    def _call_graph(self) -> dict[str, list[str]]:
        """For each graded function, the other graded ones that it calls, directly or not."""
        direct = {name: s.used_names() for name, s in self._defined.items()}
        graph = {}
        for function in self._load.functions:
            reached, waiting = {function}, [function]
            while waiting:
                new = direct.get(waiting.pop(), set()) - reached
                reached |= new
                waiting += new
            graph[function] = [f for f in self._load.functions if f in reached - {function}]
        return graph

    def _answer(self, calls: Calls, number: int, case: dict[str, Any]) -> None:
        self._printed.take()
        sys.stdout = sys.stderr = self._output
        try:
            function = self._function(calls)
            result = calls.driver(function, case) if calls.driver else function(*case.values())
            reply = {"type": "Returned", "value": plain(result), "notes": self._notes()}
            self.send(reply | {"number": number, "printed": self._printed.take()})
        except BaseException as error:
            self.send(
                self._raised(error, calls.exercise)
                | {"number": number, "printed": self._printed.take()}
            )

    def _function(self, calls: Calls) -> Callable[..., Any]:
        name = calls.exercise
        if name not in self._load.functions:
            return lambda constants: self._run_script(calls.file, constants)
        function: Callable[..., Any] | None = vars(self._modules[calls.file]).get(name)
        if function is None and name not in self._defined:
            raise why_missing(
                name, calls.file, self._program.statements(self._load.files[calls.file])
            )
        if not callable(function):
            raise TypeError(f"{name} is no longer a function once {calls.file} has run")
        if getattr(function, "__code__", None) in self._unwritten:
            raise NotImplementedError
        return function

    def _run_script(self, file: str, constants: dict[str, Any]) -> ScriptRun:
        """Runs the script, and translates between the checks' names and the course's own."""
        names = self._load.names
        # A script that goes on from the table it saved must not find that of an earlier case.
        os.chdir(tempfile.mkdtemp())
        run = self._program.run_script(file, {names.get(k, k): v for k, v in constants.items()})
        unnamed = {k: v for k, v in run.variables.items() if k not in names}
        own = {name: run.variables[used] for name, used in names.items() if used in run.variables}
        return ScriptRun(unnamed | own, run.errors)

    def _raised(self, error: BaseException, exercise: str) -> dict[str, Any]:
        parsed = self._program.parsed
        frames = tracebacks.own_frames(error, parsed)
        others = self._load.functions.keys() - {exercise}
        kind = "exception"
        if isinstance(error, NotImplementedError) and not any(f[2] in others for f in frames):
            kind = "not_attempted"
            if reason := why_unwritten(exercise, [s for part in parsed.values() for s in part]):
                error = NotImplementedError(reason)
        elif isinstance(error, MemoryError):
            kind = "memory"
        elif isinstance(error, TooBig):
            kind = "too_big"
        around = (
            next((s.source for s in reversed(parsed[label]) if s.line <= line), "")
            for label, line, _ in frames
        )
        return {
            "type": "Raised",
            "kind": kind,
            "text": tracebacks.describe(error, parsed),
            "source": "\n".join(dict.fromkeys(around))[:_MAX_SOURCE],
        }
