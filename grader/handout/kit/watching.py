"""Saves an assignment's pictures, drawn with whichever of the student's functions work."""

import importlib
import importlib.util
from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import Any

from grader.handout.kit.work import Work

PICTURES_MODULE = "pictures"
_CALL_WEIGHT = 10


def watch(work: Work, folder: Path) -> None:
    def attempt(name: str, use: Callable[[Any], Any]) -> Any:
        """What `use` makes of the student's function, or None if that does not work."""
        if name not in work.homework.exercises:
            return None
        if problem := work.problems.get(work.homework.exercises[name].file):
            work.tell(say=problem)
            return None
        if name in work.stuck:
            work.tell(say=f"{name} hung or ended Python. Does every loop end?")
            return None
        results = []
        reply = work.call(name, lambda function, _: results.append(use(function)), {}, _CALL_WEIGHT)
        if reply.get("kind") == "not_attempted":
            work.tell(say=f"{name} is not written yet, so the pictures leave it out.")
        elif not results:
            error = indent(work.renamed(reply["text"]), "    ")
            work.tell(say=f"{name} does not work yet:\n{error}")
        return results[0] if results else None

    if not importlib.util.find_spec("matplotlib"):
        work.tell(say="The pictures need Matplotlib: python -m pip install matplotlib")
        return
    for name, figure in importlib.import_module(f"assignments.{PICTURES_MODULE}").draw(attempt):
        figure.savefig(folder / name, dpi=130)
        work.tell(say=f"Saved {name}.")
