"""Runs for the self-check of a learning loop: so short that each way they can go is listed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import log, sqrt
from typing import Any
from unittest import mock

from assignments.harness.recording import World
from assignments.loops import Loop
from grader import Case
from reference.laws.exploration import FALSE_FAIL_RATE

Driver = Callable[[Loop, Case], dict[str, Any]]

# Far more than the laws allow for single precision, on a few steps with rewards below 100.
TABLE_TOLERANCE = 2e-3
CHOICES = 2_000
# Hoeffding's bound for the shares of four actions. It counts twice, as the model's vary too.
SHARE_TOLERANCE = 2 * sqrt(log(2 * 4 / FALSE_FAIL_RATE) / (2 * CHOICES))


def every_run(driver: Driver, loop: Loop, case: Case) -> list[dict[str, Any]]:
    """The record of a model loop, or of one with a wrong update, for each series of choices."""
    world = World(**case["env"])
    n_actions = world.shape[1]
    made: list[float] = []
    upcoming: list[int] = []

    def draw() -> float:
        # The model draws twice for a choice: whether to explore, and which action.
        action = upcoming.pop(0) if upcoming and len(made) % 2 else 0
        made.append((action + 0.5) / n_actions)
        return made[-1]

    def run(choices: Sequence[int]) -> dict[str, Any]:
        made[:], upcoming[:] = [], choices
        return driver(loop, case | {"epsilon": 1.0})

    with mock.patch("numpy.random.random", draw):
        lengths = [len(actions) for actions in run([])["actions"]]
        return [run(choices) for choices in product(*_options(world, lengths, len(made) // 2))]


def _options(world: World, lengths: list[int], choices: int) -> Iterator[range]:
    """For each choice of a run, the actions that can make a difference."""
    actions = range(world.shape[1])
    if choices == sum(lengths):
        yield from [actions] * choices
        return
    # SARSA chooses at the start and after every step, but to no effect once terminated.
    per_step = (choices - len(lengths)) // sum(lengths)
    for number, length in enumerate(lengths):
        yield from [actions] * (1 + per_step * (length - 1))
        yield from [actions if world.episode(number)[2] else range(1)] * per_step


def one_state(n_states: int, s: int, rewards: Sequence[float], length: int) -> Case:
    """A world in which every action stays in `s`, and whose last state is the terminal one."""
    moves = [[(s, r) for r in rewards] * (state == s) for state in range(n_states)]
    return {"moves": moves, "terminal": n_states - 1, "plan": [(s, length, False)]}


def one_best_action(n_states: int, s: int, n_actions: int, length: int, episodes: int) -> Case:
    """Once tried, action 1 stays the best. So each action's share of the steps shows epsilon."""
    env = one_state(n_states, s, [9.0 if a == 1 else -9.0 for a in range(n_actions)], length)
    return {"env": env, "episodes": episodes, "alpha": 0.25, "gamma": 0.2}
