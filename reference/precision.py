"""How far a right result may be from the exact one, and how numbers are written in feedback."""

from typing import Any

import numpy as np

# Single precision rounds each operation by 2**-24 of its size, and one update has several.
ROUNDING_PER_UPDATE = 16 * 2.0**-24


def rounding(scale: float, updates: float = 1) -> float:
    """Room for single precision, on values up to `scale`, where that many errors can add up."""
    return ROUNDING_PER_UPDATE * max(scale, 1.0) * max(updates, 1)


def first_difference(got: Any, expected: Any, tolerance: float) -> tuple[int, ...] | None:
    """The index of the first entry that is off by more than `tolerance`. NaN always is."""
    close = np.abs(np.asarray(got) - np.asarray(expected)) <= tolerance
    if close.all():
        return None
    return tuple(int(i) for i in np.unravel_index(close.argmin(), close.shape))


def number(value: float) -> str:
    return f"{value + 0.0:.7g}"


def term(value: float) -> str:
    """A number inside a formula, where a negative one needs brackets."""
    return f"({number(value)})" if value < 0 else number(value)
