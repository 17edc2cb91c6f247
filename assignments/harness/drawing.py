"""The driver of a function that picks an action at random."""

from collections.abc import Callable
from typing import Any

from assignments.harness.forms import Case


def draw_actions(policy: Callable[..., Any], case: Case) -> list[Any]:
    return [policy(case["Q"].copy(), case["s"], case["epsilon"]) for _ in range(case["draws"])]
