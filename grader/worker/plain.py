"""Reduces a result to data that JSON can hold, and reads such data back."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_REPLY_BYTES = 1 << 20
MAX_ITEMS = 40_000
MAX_DEPTH = 12
MAX_INT = 2**53


class TooBig(Exception):
    """No right answer is that large or that deeply nested."""


@dataclass(frozen=True, repr=False)
class Foreign:
    """Stands for a returned object that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        return f"an object of type {self.type_name}"


def plain(value: Any) -> Any:
    room = MAX_ITEMS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_DEPTH:
            raise TooBig
        kind = type(value)
        if kind is float or kind is bool or value is None:
            return value
        if kind is int:
            return value if abs(value) <= MAX_INT else float(max(min(value, 1e308), -1e308))
        if isinstance(value, np.integer):
            return int(value)
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufO":
            if max(value.size, *value.shape, 0) > room:
                raise TooBig
            # Long doubles have no Python type, so floats are converted first.
            array = np.asarray(value, dtype=float if value.dtype.kind == "f" else None)
            return convert(array.tolist(), depth + 1)
        if kind is list and _is_flat(value):
            room -= len(value)
            if room < 0:
                raise TooBig
            return value
        if isinstance(value, list | range | deque):
            return [convert(item, depth + 1) for item in value]
        if isinstance(value, tuple):
            return {"tuple": [convert(item, depth + 1) for item in value]}
        if isinstance(value, Mapping):
            pairs = value.items()
            return {"dict": [[convert(k, depth + 1), convert(v, depth + 1)] for k, v in pairs]}
        if isinstance(value, Real):
            return convert(int(value) if isinstance(value, Integral) else float(value), depth + 1)
        return value[:200] if kind is str else {"object": kind.__name__[:80]}

    return convert(value, 0)


def _is_flat(items: list[Any]) -> bool:
    """Whether they can go as they are, which most rows and lists of actions can."""
    kinds = set(map(type, items))
    return kinds <= {float} or (kinds == {int} and max(items) <= MAX_INT >= -min(items))


def revive(item: dict[str, Any]) -> Any:
    """A JSON object hook for the three kinds that JSON lacks. Its input may be hostile."""
    if type(items := item.get("tuple")) is list:
        return tuple(items)
    if type(pairs := item.get("dict")) is list:
        return {
            key if _is_safe(key) else Foreign(type(key).__name__): value for key, value in pairs
        }
    if type(name := item.get("object")) is str:
        return Foreign(name[:80])
    return item


def _is_safe(key: Any) -> bool:
    """Huge integers can be chosen so that all their hashes collide, and nesting can be deep."""
    for part in key if type(key) is tuple else (key,):
        if type(part) in (tuple, list, dict) or (type(part) is int and abs(part) > MAX_INT):
            return False
    return True
