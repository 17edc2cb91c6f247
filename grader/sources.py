"""The model submission and the starter, both made from the exercises' solutions."""

import ast
import inspect
import textwrap

from grader.assignment import Assignment
from grader.exercise import Exercise


def model_files(assignment: Assignment) -> dict[str, str]:
    """For each file that students hand in, the modules that hold its solutions, joined."""
    return {
        file: assignment.settings.renamed("\n\n".join(dict.fromkeys(map(_model, exercises))))
        for file, exercises in _by_file(assignment).items()
    }


def starter_parts(assignment: Assignment) -> dict[str, list[str]]:
    """For each file, its imports and then one unwritten function for each exercise."""
    parts = {}
    for file, exercises in _by_file(assignment).items():
        if script := exercises[0].script:
            parts[file] = [assignment.settings.renamed(script.starter).strip()]
        else:
            parts[file] = ["import numpy as np", *map(_stub, exercises)]
    return parts


def starter_files(assignment: Assignment) -> dict[str, str]:
    return {file: "\n\n\n".join(parts) + "\n" for file, parts in starter_parts(assignment).items()}


def signature(exercise: Exercise) -> str:
    """As students write it: with no annotations, and none of the keyword-only extras."""
    parameters = inspect.signature(exercise.solution).parameters.values()
    names = [p.name for p in parameters if p.kind is not p.KEYWORD_ONLY]
    return f"{exercise.name}({', '.join(names)})"


def _by_file(assignment: Assignment) -> dict[str, list[Exercise]]:
    files: dict[str, list[Exercise]] = {}
    for exercise in assignment.exercises:
        files.setdefault(assignment.settings.file_of(exercise.name), []).append(exercise)
    return files


def _model(exercise: Exercise) -> str:
    if exercise.script:
        return exercise.script.model
    return inspect.getsource(inspect.getmodule(exercise.solution) or exercise.solution)


def _stub(exercise: Exercise) -> str:
    text = inspect.getdoc(exercise.solution) or "See the statement."
    module = ast.Module([ast.Expr(ast.Constant(text + "\n" * ("\n" in text)))], [])
    body = f"{ast.unparse(module)}\nraise NotImplementedError"
    return f"def {signature(exercise)}:\n{textwrap.indent(body, '    ')}"
