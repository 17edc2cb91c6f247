"""Tells whether a wrong rule gives a student's results, and holds the mistakes of any sum."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader import Evidence
from reference.precision import first_difference

Rule = Callable[..., Any]

SIGN_FLIPPED = "sign-flipped", "Every entry has the wrong sign: this is minus the gradient."
REPEATS_OVERWRITTEN = (
    "repeats-overwritten",
    "Terms that belong to the same entry overwrite each other, but they must add up. Both = and "
    "a += whose index array has repeats keep only one of them.",
)


def reproduces(rule: Rule, evidence: Evidence) -> bool:
    """To within single precision. No evidence shows nothing."""
    for case, result in evidence:
        wrong = rule(*case.values())
        if first_difference(result, wrong, 1e-5 * np.abs(wrong).max(initial=1)) is not None:
            return False
    return bool(evidence)
