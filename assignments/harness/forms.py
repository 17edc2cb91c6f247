"""Reads a student's result in any accepted form. A ValueError says what is wrong with the form."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Case = dict[str, Any]
Shape = tuple[int, ...]

_NUMPY = (np.ndarray, np.generic)
_NUMBERS = (int, float, np.integer, np.floating)


def number(value: Any, case: Case | None = None) -> float:
    if not _is_number(value):
        raise ValueError(f"It returned {describe(value)}; expected a single number.{_hint(value)}")
    return float(value)


def table(shape_of: Callable[[Case], Shape]) -> Callable[[Any, Case], NDArray[np.float64]]:
    """The form of an exercise that returns an array whose shape follows from the case."""
    return lambda value, case: as_table(value, shape_of(case))


def as_action(value: Any, n_actions: int, name: str = "It gave") -> int:
    if not (_is_number(value) and value in range(n_actions)):
        raise ValueError(
            f"{name} {describe(value)} as an action; "
            f"expected a whole number from 0 to {n_actions - 1}.{_hint(value)}"
        )
    return int(value)


def as_table(value: Any, shape: Shape, name: str = "It returned") -> NDArray[np.float64]:
    """An array from an array, nested lists, a dict keyed by index or tuple, or a dict of rows."""
    array = np.zeros(shape)
    problem = _fill(array, (), value)
    if problem is not None:
        said = f"{name} {describe(value)}{problem}; expected a table of shape {shape}."
        raise ValueError(said + _hint(value))
    return array


def describe(value: Any) -> str:
    if isinstance(value, _NUMPY):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "a dict"
    if not isinstance(value, list | tuple):
        return repr(value)[:80]
    if isinstance(value, tuple):
        return f"a tuple of {len(value)} items"
    shape = []
    while isinstance(value, list):
        shape.append(len(value))
        value = value[0] if value else None
    return f"an array or list of shape {tuple(shape)}"


def _hint(value: Any) -> str:
    return " A function that ends without a `return` gives None." * (value is None)


def _fill(array: NDArray[np.float64], index: Shape, value: Any) -> str | None:
    """Copies `value` into `array[index]`. If it does not fit, says where, as a clause."""
    if isinstance(value, _NUMPY):
        value = value.tolist()
    room = array.shape[len(index) :]
    if not room and _is_number(value):
        array[index] = value
        return None
    if room and isinstance(value, list | tuple) and len(value) == room[0]:
        if len(room) == 1 and all(type(item) is float for item in value):
            array[index] = value
            return None
        parts: list[tuple[Shape, Any]] = [((i,), item) for i, item in enumerate(value)]
    elif room and isinstance(value, Mapping):
        parts = []
        for key, item in value.items():
            key = key if isinstance(key, tuple) else (key,)
            fits = (_is_number(i) and i in range(n) for i, n in zip(key, room, strict=False))
            if not (0 < len(key) <= len(room) and all(fits)):
                return f" with the key {repr(key if len(key) != 1 else key[0])[:80]}"
            parts.append((tuple(map(int, key)), item))
    else:
        # With too many dimensions, the shape of the whole says it all.
        plain = not index or (not room and isinstance(value, list) and not any(index))
        return "" if plain else f" with {describe(value)} at {list(index)}"
    problems = (_fill(array, index + key, item) for key, item in parts)
    return next((problem for problem in problems if problem is not None), None)


def _is_number(value: Any) -> bool:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    return isinstance(value, _NUMBERS)
