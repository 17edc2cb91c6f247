"""Small environments for training loops, as plain data. `World` in the harness reads them."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from reference.cases.numbers import reward


def world(
    rng: Random,
    n_states: int,
    n_actions: int,
    lengths: Sequence[int],
    sign: int = 0,
    cut: Collection[int] = (),
) -> dict[str, Any]:
    """Episodes have those `lengths`. The ones numbered in `cut` end by truncation."""
    terminal = rng.randrange(n_states)
    live = [s for s in range(n_states) if s != terminal]
    moves = [
        [(rng.choice(live), reward(rng, sign)) for _ in range(n_actions) if s != terminal]
        for s in range(n_states)
    ]
    plan = [(rng.choice(live), length, k in cut) for k, length in enumerate(lengths)]
    return {"moves": moves, "terminal": terminal, "plan": plan}


def shuttle(rng: Random, lengths: Sequence[int], sign: int, cut: Collection[int]) -> dict[str, Any]:
    """Two states, in which either of two actions leads to the other state."""
    moves = [[(1 - s, reward(rng, sign)) for _ in range(2)] for s in range(2)]
    plan = [(0, length, k in cut) for k, length in enumerate(lengths)]
    return {"moves": [*moves, []], "terminal": 2, "plan": plan}
