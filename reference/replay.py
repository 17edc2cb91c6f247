"""Applies the right updates along the trajectory that a loop really took."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference.control import q_learning_update, sarsa_update
from reference.precision import first_difference, rounding

Case = dict[str, Any]
Table = NDArray[np.float64]
Step = tuple[int, int, float, int, bool, bool]
"""s, a, r, s_next, terminated, truncated."""

Watcher = Callable[[Any, int, Step, int | None], None]
"""Called before each update with the table, the episode's number, the step and SARSA's action."""

_MAX_GUESSES = 64


@dataclass
class Run:
    """What a loop did, and the table that it returned."""

    table: Table
    episodes: list[list[Step]]
    same_seed: bool = False
    replays: dict[bool, "Replay"] = field(default_factory=dict)

    @cached_property
    def steps(self) -> int:
        return sum(map(len, self.episodes))

    def tolerance(self, case: Case) -> float:
        """Each update shrinks earlier rounding errors by alpha * (1 - gamma), so few add up."""
        forgetting = case["alpha"] * (1 - case["gamma"])
        lasting = min(self.steps, 1 / forgetting) if forgetting else self.steps
        largest = max(abs(r) for row in case["env"]["moves"] for _, r in row)
        horizon = 1 / (1 - case["gamma"]) if case["gamma"] < 1 else self.steps
        # The student's own values count only as far as right ones can reach.
        values = min(
            np.fmax.reduce(np.abs(self.table), axis=None, initial=0),
            largest * min(horizon, self.steps),
        )
        return rounding(max(largest, values), lasting)

    def has_table(self, case: Case, table: Any) -> bool:
        return first_difference(self.table, table, self.tolerance(case)) is None


@dataclass(frozen=True)
class Replay:
    table: Table
    seen: list[list[float]]
    """For each step, the values of its state when its action was chosen."""
    next_actions: list[int]
    """SARSA's action in the target of each step."""


def replay(
    case: Case,
    run: Run,
    next_actions: Sequence[int] = (),
    chooses_early: bool = False,
    watch: Watcher | None = None,
) -> Replay:
    """SARSA's updates if `next_actions` are given, else Q-learning's.

    With `chooses_early`, each next action is taken to be chosen before the update.
    """
    alpha, gamma = case["alpha"], case["gamma"]
    # Lists are several times faster than an array, one entry at a time.
    Q: Any = np.zeros(run.table.shape).tolist()
    seen, upcoming = [], iter(next_actions or repeat(None))
    for number, steps in enumerate(run.episodes):
        early = None
        for step, a_next in zip(steps, upcoming):  # noqa: B905
            s, a, r, s_next, terminated, _ = step
            seen.append(early or Q[s][:])
            if chooses_early:
                early = Q[s_next][:]
            if watch:
                watch(Q, number, step, a_next)
            if a_next is None:
                Q[s][a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
            else:
                Q[s][a] = sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma)
    return Replay(np.array(Q), seen, list(next_actions))


def right_replay(case: Case, run: Run, on_policy: bool) -> Replay:
    """Of the replays that are right for this run, the one nearest to the table it returned."""
    if on_policy not in run.replays:
        options = _next_action_options(run) if on_policy else [[]]
        replays = (replay(case, run, actions, chooses_early=on_policy) for actions in options)
        run.replays[on_policy] = min(replays, key=lambda r: np.abs(r.table - run.table).sum())
    return run.replays[on_policy]


def last_action_guesses(run: Run) -> Iterator[tuple[int, ...]]:
    """SARSA never takes the last action of an episode. If it was cut off, any may be in use."""
    actions = range(run.table.shape[1])
    choices = ([0] if steps[-1][4] else actions for steps in run.episodes)
    return islice(product(*choices), _MAX_GUESSES)


def _next_action_options(run: Run) -> Iterator[list[int]]:
    for guess in last_action_guesses(run):
        actions = []
        for steps, last in zip(run.episodes, guess, strict=True):
            actions += [step[1] for step in steps[1:]]
            actions.append(last)
        yield actions
