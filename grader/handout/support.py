"""The files of the handout's `selfcheck` folder, and the two scripts that use it."""

import io
import pickle
import sys
from pathlib import Path
from types import FunctionType
from typing import Any

import grader.worker
from grader.assignment import Assignment
from grader.errors import GraderError
from grader.handout import kit
from grader.handout.kit.examples import DATA_FILE, Homework
from grader.handout.kit.watching import PICTURES_MODULE
from grader.settings import SHIPPED

FOLDER = "selfcheck"
TEST_FILE = "test_homework.py"
WATCH_FILE = "watch.py"

_KIT = Path(kit.__file__).parent
_LAUNCHER = "launcher.py"
_MAIN = """\
from pathlib import Path

from grader.handout.kit.child import main

main(Path(__file__).resolve().parent)
"""
_WATCH = f'''\
"""Saves pictures of your own code at work, beside this file. Run: python {WATCH_FILE}

To try other settings, change them in {FOLDER}/assignments/{PICTURES_MODULE}.py.
"""

import {FOLDER}

if __name__ == "__main__":
    {FOLDER}.watch()
'''


def support_files(assignment: Assignment, homework: Homework) -> dict[str, bytes]:
    """The folder is the root of its own process's imports, so modules keep their names in it."""
    data = _Pickler()
    data.dump(homework)
    packages = {
        kit.__name__: _KIT,
        grader.worker.__name__: Path(grader.worker.__file__).parent,
        f"{SHIPPED.name}.harness": SHIPPED / "harness",
        **data.harnesses,
    }
    inside = {DATA_FILE: data.written.getvalue(), "__main__.py": _MAIN.encode()}
    for package, folder in packages.items():
        place = Path(*package.split("."))
        inside |= {(up / "__init__.py").as_posix(): b"" for up in [place, *place.parents]}
        for module in sorted(folder.rglob("*.py")):
            inside[(place / module.relative_to(folder)).as_posix()] = module.read_bytes()
    inside["__init__.py"] = inside.pop(f"{kit.__name__.replace('.', '/')}/{_LAUNCHER}")
    test = Path(__file__).with_name(f"{TEST_FILE}.txt").read_text(encoding="utf-8")
    names = "".join(f'    "{name}",\n' for name in homework.exercises)
    files = {TEST_FILE: test.replace("EXERCISES = []", f"EXERCISES = [\n{names}]").encode()}
    if (pictures := assignment.folder / WATCH_FILE).is_file():
        inside[f"{SHIPPED.name}/{PICTURES_MODULE}.py"] = pictures.read_bytes()
        files[WATCH_FILE] = _WATCH.encode()
    return files | {f"{FOLDER}/{name}": content for name, content in inside.items()}


class _Pickler(pickle.Pickler):
    """Notes the harness packages that the data needs, and refuses any other code of ours."""

    def __init__(self) -> None:
        self.written = io.BytesIO()
        self.harnesses: dict[str, Path] = {}
        super().__init__(self.written, protocol=4)

    def reducer_override(self, obj: Any) -> Any:
        if not isinstance(obj, type | FunctionType):
            return NotImplemented
        module: str = obj.__module__
        top = module.partition(".")[0]
        if "harness" in module.split(".") and "<" not in obj.__qualname__:
            package = module.partition(".harness")[0] + ".harness"
            if folders := getattr(sys.modules.get(package), "__path__", None):
                self.harnesses[package] = Path(next(iter(folders)))
                return NotImplemented
        if top in sys.stdlib_module_names or top == "numpy" or module.startswith(kit.__name__):
            return NotImplemented
        raise GraderError(
            f"The self-check would need {module}.{obj.__qualname__}, but students only get "
            "top-level functions and classes of a harness package."
        )
