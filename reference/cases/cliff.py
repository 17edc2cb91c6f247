"""Cases for scripts, which may take for granted the cliff's sizes, its start and its goal."""

from collections.abc import Sequence
from random import Random
from typing import Any

from reference.cases.numbers import reward
from reference.cases.worlds import layers

Case = dict[str, Any]

N_STATES, N_ACTIONS, START, GOAL = 48, 4, 36, 47


def _states(rng: Random, count: int) -> list[int]:
    """The start, the lowest and highest states that are not the goal, and some others."""
    return [START, 0, GOAL - 1, *rng.sample(range(1, START), count - 3)]


def _world(rng: Random, count: int, lengths: Sequence[int], costly: bool = False) -> Case:
    """In a `costly` one, half the moves stay put, so the best action changes all the time."""
    live = _states(rng, count)
    moves: list[list[tuple[int, float]]] = [[] for _ in range(N_STATES)]
    for s in live:
        stays = rng.sample(range(N_ACTIONS), 2 * costly)
        for a in range(N_ACTIONS):
            r = -float(rng.randint(5, 9)) if costly else reward(rng)
            moves[s].append((s if a in stays else rng.choice(live), r))
    return {"moves": moves, "terminal": GOAL, "plan": [(START, n, False) for n in lengths]}


def _case(
    env: Case, episodes: int, alpha: float, gamma: float, epsilon: float, decay: float
) -> Case:
    return {
        "env": env,
        "episodes": episodes,
        "alpha": alpha,
        "gamma": gamma,
        "epsilon": epsilon,
        "decay": decay,
    }


def layered_run(rng: Random, size: int) -> Case:
    """With alpha = 1, each entry is its latest target, which is easy to follow by hand."""
    return _case(layers(rng, N_STATES, _states(rng, 7), GOAL), size, 1.0, 0.5, 1.0, 1.0)


def random_run(rng: Random, size: int) -> Case:
    return _case(_world(rng, 4, [4, 6]), size, 0.25, 0.8, 1.0, 1.0)


def decaying_run(rng: Random, size: int) -> Case:
    """Epsilon falls to about 0.2, which is still above any accepted floor."""
    return _case(_world(rng, 6, [4, 7, 2, 7]), size, 0.4, 0.9, 0.9, round(1 - 1.5 / size, 4))


def nearly_greedy_run(rng: Random, size: int) -> Case:
    return _case(_world(rng, 10, [4, 16], costly=True), size, 0.75, 0.98, 0.5, 0.9)
