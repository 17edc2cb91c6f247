"""Tests chosen actions against the chance that each had, with a proven false-alarm rate.

Only actions that are not best are counted, since ties may be broken in any way. Say that such an
event has the chance p_t at step t, given all that went before, and that it happens `hits` times.
For any fixed k, exp(k * hits) / prod(1 + p_t * (e^k - 1)) is a martingale with mean 1, so by
Ville's inequality it ever reaches 1 / delta with probability at most delta. Putting the mean of
the p_t in place of each only makes that figure smaller, because the logarithm is concave.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference.precision import number

Mask = NDArray[np.bool_]

FALSE_FAIL_RATE = 1e-9
_TILTS = (0.15, 0.25, 0.4, 0.6, 1.0, 2.0, 4.0, 8.0)
# One submission meets at most this many tests: tilts in both directions, of the groups of steps
# and actions in each call that has an epsilon above 0.
MAX_TESTS = 2 * len(_TILTS) * 16 * 40
_THRESHOLD = math.log(MAX_TESTS / FALSE_FAIL_RATE)
_RELATIVE_TIE = 2e-5


@dataclass(frozen=True)
class Choices:
    """Actions, each with the values from which it was chosen."""

    values: NDArray[np.float64]
    actions: NDArray[np.int_]
    tolerance: float = 0
    """How far the chooser's own values may be from these."""
    groups: dict[str, Mask] = field(default_factory=dict)
    """Sets of steps to test apart, known before their actions are chosen."""

    @cached_property
    def is_worse(self) -> Mask:
        """For each step and action, whether the action is clearly not a best one."""
        # Stored by column, sums and maxima over the few actions are many times faster.
        values = np.asfortranarray(self.values)
        best = values.max(axis=1, keepdims=True)
        margin = 2 * self.tolerance + _RELATIVE_TIE * np.abs(best)
        worse: Mask = values < best - margin
        return worse

    @cached_property
    def chose_worse(self) -> Mask:
        chosen: Mask = self.is_worse[np.arange(len(self.actions)), self.actions]
        return chosen


@dataclass(frozen=True)
class Surprise:
    what: str
    steps: int
    hits: int
    least: float
    most: float
    impossible_step: int | None = None

    def __str__(self) -> str:
        least, most = number(round(self.least)), number(round(self.most))
        expected = least if least == most else f"{least} to {most}"
        return (
            f"Out of {self.steps:,} {self.what} {self.hits:,} times; expected about {expected}. "
            "Chance cannot account for that."
        )


def find_surprise(choices: Choices, least: Any, most: Any = None) -> Surprise | None:
    """The count that most clearly rules out these chances, which broadcast to (steps, actions).

    An action that is not a best one must have had a chance between `least` and `most`.
    """
    low = choices.is_worse * least
    high = low if most is None else choices.is_worse * most
    steps = np.arange(len(choices.actions))
    impossible = choices.chose_worse & (high[steps, choices.actions] == 0)
    if impossible.any():
        what = "choices, one that had no chance was made"
        return Surprise(what, len(steps), int(impossible.sum()), 0, 0, int(impossible.argmax()))
    if not high.any():
        return None
    counts = []
    for what, group, hit, lows, highs in _counts(choices, low, high):
        among = group & (highs > 0)
        if size := np.count_nonzero(among):
            counts.append(
                Surprise(what, size, np.count_nonzero(hit & among), lows @ among, highs @ among)
            )
    strongest = max(counts, key=_evidence)
    return strongest if _evidence(strongest) > _THRESHOLD else None


def _counts(choices: Choices, low: Any, high: Any) -> Iterator[tuple[str, Mask, Mask, Any, Any]]:
    hit = choices.chose_worse
    steps = np.arange(len(hit))
    groups = {
        "choices": steps >= 0,
        **choices.groups,
        "choices in the second half": steps >= len(hit) / 2,
        "choices that follow a worse one": np.roll(hit, 1) & (steps > 0),
    }
    lows, highs = low.sum(axis=1), high.sum(axis=1)
    for name, among in groups.items():
        yield f"{name}, it took an action that was not a best one", among, hit, lows, highs
    for a in range(low.shape[1]):
        what = f"choices in which action {a} was not a best one, it took that action"
        yield what, steps >= 0, hit & (choices.actions == a), low[:, a], high[:, a]


def _evidence(count: Surprise) -> float:
    """The logarithm of the largest martingale."""
    # A martingale that is tilted away from the deviation stays below 1.
    sign, expected = (1, count.most) if count.hits > count.most else (-1, count.least)
    chance = float(expected) / count.steps
    return max(
        sign * tilt * count.hits - count.steps * math.log1p(chance * math.expm1(sign * tilt))
        for tilt in _TILTS
    )
