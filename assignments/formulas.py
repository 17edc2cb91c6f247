"""Slips in old + alpha * (r + gamma * future - old), which TD(0), Q-learning and SARSA share."""

from collections.abc import Callable
from typing import NamedTuple

Formula = Callable[[float, float, float, float, float], float]
"""Of the old estimate, the reward, the future value, alpha and gamma."""


class Slip(NamedTuple):
    id: str
    text: str
    formula: Formula


SLIPS = [
    Slip(
        "misplaced-bracket",
        "A bracket is misplaced, so gamma multiplies the old estimate as well as the next value.",
        lambda old, r, future, alpha, gamma: old + alpha * (r + gamma * (future - old)),
    ),
    Slip(
        "no-discount",
        "Gamma is left out, so later rewards count as much as immediate ones.",
        lambda old, r, future, alpha, gamma: old + alpha * (r + future - old),
    ),
    Slip(
        "discounted-reward",
        "Gamma multiplies the immediate reward too, but only what comes later is discounted.",
        lambda old, r, future, alpha, gamma: old + alpha * (gamma * (r + future) - old),
    ),
    Slip(
        "old-estimate-not-subtracted",
        "The step is alpha times the target, but it must be alpha times (target - old estimate).",
        lambda old, r, future, alpha, gamma: old + alpha * (r + gamma * future),
    ),
    Slip(
        "old-estimate-not-added",
        "The result is only the step, alpha * (target - old), with the old estimate not added.",
        lambda old, r, future, alpha, gamma: alpha * (r + gamma * future - old),
    ),
    Slip(
        "alpha-on-old-estimate",
        "The weights are swapped: alpha goes with the target, and 1 - alpha with the old estimate.",
        lambda old, r, future, alpha, gamma: alpha * old + (1 - alpha) * (r + gamma * future),
    ),
    Slip(
        "no-step-size",
        "Alpha is left out, so the estimate jumps all the way to the target.",
        lambda old, r, future, alpha, gamma: r + gamma * future,
    ),
    Slip(
        "no-future-value",
        "The target is the reward alone, without the value of the next state.",
        lambda old, r, future, alpha, gamma: old + alpha * (r - old),
    ),
]

IGNORES_TERMINATED = (
    "ignores-terminated",
    "The next state's value is added although the episode has terminated, and nothing follows.",
)
