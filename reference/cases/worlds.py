"""Small environments for training loops, as plain data. `World` in the harness reads them."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from reference.cases.numbers import distinct, reward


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


def layers(rng: Random, n_states: int, live: Sequence[int], terminal: int) -> dict[str, Any]:
    """Three steps with four actions: from `live[0]`, to a middle state, to a last, to the end."""
    middle, last = live[1 : len(live) // 2 + 1], live[len(live) // 2 + 1 :]
    moves: list[list[tuple[int, float]]] = [[] for _ in range(n_states)]
    for states, following in (([live[0]], middle), (middle, last), (last, [terminal])):
        for s in states:
            rewards = distinct(rng, (4,)).tolist()
            moves[s] = [(following[a % len(following)], r) for a, r in enumerate(rewards)]
    return {"moves": moves, "terminal": terminal, "plan": [(live[0], 3, False)]}
