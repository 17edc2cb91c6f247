"""Writes calls as Python that can be pasted.

Every command imports this, so it tells arrays by their `ndim` and leaves NumPy unloaded.
"""

from typing import Any

from grader.exercise import Case, Exercise

_LINE_WIDTH = 88
_LONG_LIST = 12


def literal(value: Any) -> str:
    if not hasattr(value, "ndim"):
        return repr(value)
    return f"np.array({value.tolist()})" if value.ndim else repr(value.item())


def show_call(exercise: Exercise, case: Case) -> str:
    return (exercise.show or call_source)(exercise.name, case)


def call_source(name: str, case: Case) -> str:
    """Each argument is named and then passed by position, since students may rename them."""
    scalars = [key for key, value in case.items() if not hasattr(value, "__len__")]
    lines = [_assignment(key, value) for key, value in case.items() if key not in scalars]
    if any("np.array" in line for line in lines):
        lines.insert(0, "import numpy as np")
    if scalars:
        lines.append("; ".join(f"{key} = {literal(case[key])}" for key in scalars))
    return "\n".join([*lines, f"{name}({', '.join(case)})"])


def _assignment(name: str, value: Any) -> str:
    """On one line if it fits, else with a row on each line."""
    whole = f"{name} = {literal(value)}"
    if len(whole) <= _LINE_WIDTH:
        return whole
    if getattr(value, "ndim", 0) > 1:
        opening, rows, closing = "np.array([", [repr(row) for row in value.tolist()], "])"
    elif isinstance(value, dict):
        opening, rows, closing = "{", [_item(key, row) for key, row in value.items()], "}"
    elif isinstance(value, list) and hasattr(value[0], "__len__"):
        # A long list has as many items on a line as fit.
        count = max(_LINE_WIDTH // (len(repr(value[0])) + 2), 1) if len(value) > _LONG_LIST else 1
        chunks = (value[start : start + count] for start in range(0, len(value), count))
        opening, rows, closing = "[", [", ".join(map(repr, chunk)) for chunk in chunks], "]"
    else:
        return whole
    return "\n".join([f"{name} = {opening}", *(f"    {row}," for row in rows), closing])


def _item(key: Any, value: Any) -> str:
    """A dict inside a dict gets a line for each of its own items, if it needs them."""
    separator = ",\n" + " " * len(f"    {key!r}: {{")
    if isinstance(value, dict) and len(repr(value)) > _LINE_WIDTH:
        return f"{key!r}: {{{separator.join(f'{k!r}: {v!r}' for k, v in value.items())}}}"
    return f"{key!r}: {value!r}"
