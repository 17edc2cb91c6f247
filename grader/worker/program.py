"""Runs a student's files statement by statement, passing over the statements that fail."""

import ast
import builtins
import importlib.machinery
import importlib.util
import linecache
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from grader.worker.parsing import Statement, statements
from grader.worker.tracebacks import last_line

Cells = Sequence[tuple[str, str]]
"""The label and text of a file, or of each cell of a notebook."""


@dataclass
class ScriptRun:
    variables: dict[str, Any]
    errors: list[BaseException]
    """From the statements that failed, in order, leaving out imports."""


@dataclass
class Program:
    files: Mapping[str, Cells]
    helpers: Mapping[str, str]
    packages: Collection[str]
    """What may be imported besides the standard library and the student's own modules."""
    skip: Callable[[Statement], bool] = lambda statement: False
    announce: Callable[[Statement], None] = lambda statement: None
    """Told of each statement that starts to run, or goes on after an import."""
    parsed: dict[str, list[Statement]] = field(default_factory=dict)
    passed_over: dict[str, str] = field(default_factory=dict)
    """For the place of each statement that failed, its first line and the error."""

    def __post_init__(self) -> None:
        self._modules: dict[str, Cells] = {
            _module_name(path): [(path, text)] for path, text in self.helpers.items()
        } | {_module_name(name): cells for name, cells in self.files.items()}
        self._folders = {_module_name(str(up)) for f in self.helpers for up in Path(f).parents[:-1]}
        self._builtins = vars(builtins) | {"__import__": self._import, "display": print}
        self._running: list[Statement] = []
        sys.meta_path.insert(0, self)

    def load(self, file: str) -> ModuleType:
        """Imports one of the files."""
        name = _module_name(file)
        if name in sys.stdlib_module_names:
            name = f"student_{name}"
            self._modules[name] = self.files[file]
        return importlib.import_module(name)

    def run_script(self, file: str, constants: Mapping[str, Any]) -> ScriptRun:
        """Runs a file as `__main__`, with the first value of each constant replaced."""
        for name in self._modules.keys() | self._folders:
            if self._is_own(name):
                sys.modules.pop(name, None)
        module = sys.modules["__main__"] = ModuleType("__main__")
        sys.argv = [file]
        run = ScriptRun(self._namespace(module, file), [])
        unset = dict(constants)
        for statement in self.statements(self.files[file], as_main=True):
            error = self._run(statement, run.variables)
            if error and not statement.is_import:
                run.errors.append(error)
            bound = _assigned_names(statement) if error else run.variables
            for name in [name for name in unset if name in bound]:
                run.variables[name] = unset.pop(name)
        return run

    def statements(self, cells: Cells, as_main: bool = False) -> list[Statement]:
        for label, text in cells:
            linecache.cache[label] = (len(text), None, text.split("\n"), label)
            self.parsed[label] = statements(label, text, as_main)
        return [statement for label, _ in cells for statement in self.parsed[label]]

    # The next three methods make this a finder and loader for the student's own modules.

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        if not self._is_own(name):
            return None
        loader: Any = self
        return importlib.util.spec_from_loader(name, loader, is_package=name in self._folders)

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        variables = self._namespace(module, module.__name__.replace(".", "/") + ".py")
        for statement in self.statements(self._modules.get(module.__name__, [])):
            self._run(statement, variables)

    def _is_own(self, name: str) -> bool:
        top = name.partition(".")[0]
        shadows = top in sys.stdlib_module_names or top in self.packages
        return not shadows and (name in self._modules or name in self._folders)

    def _namespace(self, module: ModuleType, file: str) -> dict[str, Any]:
        vars(module).update(__builtins__=self._builtins, __file__=str(Path.cwd() / file))
        return vars(module)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Offers the same packages on every machine, whatever else is installed there."""
        top = name.partition(".")[0]
        # A driver may offer a package under a second name.
        package = getattr(sys.modules.get(top), "__name__", top)
        known = (
            top in sys.stdlib_module_names or {top, package} & {*self.packages} or top == "__main__"
        )
        # NumPy's compiled code imports through the caller's builtins, with a list for `fromlist`.
        if not (level or known or self._is_own(top) or isinstance(fromlist, list)):
            raise ModuleNotFoundError(f"No module named {top!r}", name=top)
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _run(self, statement: Statement, variables: dict[str, Any]) -> BaseException | None:
        if self.skip(statement):
            return None
        self._running.append(statement)
        self.announce(statement)
        failure: BaseException | None = statement.error
        try:
            if statement.code:
                exec(statement.code, variables)
        except MemoryError:
            raise
        except BaseException as error:
            failure = error
        self._running.pop()
        if self._running:
            self.announce(self._running[-1])
        if failure:
            self.passed_over[statement.place] = last_line(failure)
            if statement.defines:
                variables[statement.defines] = _raising(failure)
        return failure


def _raising(error: BaseException) -> Callable[..., NoReturn]:
    """Stands in for a definition that failed, so that its callers meet the real cause."""
    origin = error.__traceback__

    def broken(*args: Any, **kwargs: Any) -> NoReturn:
        raise error.with_traceback(origin)

    return broken


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _assigned_names(statement: Statement) -> set[str]:
    if not isinstance(statement.node, ast.Assign | ast.AnnAssign):
        return set()
    names = (node for node in ast.walk(statement.node) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
