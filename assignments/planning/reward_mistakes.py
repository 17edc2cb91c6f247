"""Known mistakes in a discounted return, and in value iteration with a reward for each state."""

from collections.abc import Callable
from typing import Any

import numpy as np

from assignments import named
from grader import Mistake
from reference.mdp import Table
from reference.planning import discounted_return, state_reward_value_iteration

from .backup_mistakes import starts_at_constant
from .misreadings import DISCOUNTED_REWARD, NO_DISCOUNT
from .sweep_mistakes import MEAN_FOR_MAX, STARTS_AT_ZERO

DISCOUNTED_RETURN = [
    Mistake(*NO_DISCOUNT, lambda rewards, gamma: sum(rewards)),
    Mistake(*DISCOUNTED_REWARD, lambda rewards, gamma: gamma * discounted_return(rewards, gamma)),
    Mistake(
        "rewards-reversed",
        "The last reward is discounted least, but it must be the first.",
        lambda rewards, gamma: discounted_return(rewards[::-1], gamma),
    ),
    *(
        Mistake(
            "discount-not-compounded",
            "A reward is multiplied by gamma once at most, but rewards[t] needs gamma**t.",
            wrong,
        )
        for wrong in (
            lambda rewards, gamma: gamma * sum(rewards),
            lambda rewards, gamma: sum(rewards[:1]) + gamma * sum(rewards[1:]),
        )
    ),
    Mistake(
        "last-reward-dropped",
        "The last reward is left out of the sum.",
        lambda rewards, gamma: discounted_return(rewards[:-1], gamma),
    ),
]


def _sweeping(sweep: Callable[[Table, Table, float, Table], Any]) -> Callable[..., Table]:
    def wrong(T: Table, r: Table, gamma: float, sweeps: int) -> Table:
        V = np.zeros(len(r))
        for _ in range(sweeps):
            V = sweep(T, r, gamma, V)
        return V

    return wrong


def _using(best: Callable[[Table], Any]) -> Callable[..., Table]:
    return _sweeping(lambda T, r, gamma, V: r + gamma * best(T @ V))


def _above(floor: float) -> Callable[..., Table]:
    return _using(lambda future: future.max(axis=1, initial=floor))


def _backup(T: Table, r: Table, gamma: float, V: Table) -> Any:
    return r + gamma * (T @ V).max(axis=1)


def _in_place(T: Table, r: Table, gamma: float, V: Table) -> Table:
    for s in range(len(V)):
        V[s] = _backup(T, r, gamma, V)[s]
    return V


def _in_place_from_second(T: Table, r: Table, gamma: float, V: Table) -> Any:
    return (_in_place if V.any() else _backup)(T, r, gamma, V)


def _with_sweeps(sweeps: Callable[[int], int]) -> Callable[..., Table]:
    return lambda T, r, gamma, asked: state_reward_value_iteration(T, r, gamma, sweeps(asked))


STATE_REWARD_VALUE_ITERATION = [
    Mistake(*NO_DISCOUNT, lambda T, r, gamma, k: state_reward_value_iteration(T, r, 1, k)),
    Mistake(
        *DISCOUNTED_REWARD,
        lambda T, r, gamma, k: state_reward_value_iteration(T, gamma * r, gamma, k),
    ),
    *(
        Mistake(
            "sweeps-in-place",
            "A state uses values that were changed earlier in the same sweep. Here each sweep "
            "must read only the sweep before, so write into a new array.",
            _sweeping(sweep),
        )
        for sweep in (_in_place, _in_place_from_second)
    ),
    Mistake(
        "one-sweep-too-many",
        "The result is one sweep ahead. Start from zeros, not from r, and count the sweeps.",
        _with_sweeps(lambda asked: asked + 1),
    ),
    Mistake(
        "one-sweep-too-few",
        "The result is one sweep behind. Count the sweeps, and return the values of the last.",
        _with_sweeps(lambda asked: asked - 1),
    ),
    Mistake(
        "reward-of-next-state",
        "The reward is that of the next state, but here a state pays its own reward, r[s].",
        _sweeping(lambda T, r, gamma, V: (T @ (r + gamma * V)).max(axis=1)),
    ),
    Mistake(
        "transition-axes-swapped",
        "T is read as T[s_next, a, s], but its axes are T[s, a, s_next].",
        lambda T, *args: state_reward_value_iteration(T.transpose(), *args),
    ),
    Mistake(*named.TAKES_WORST_ACTION, _using(lambda future: future.min(axis=1))),
    Mistake(*MEAN_FOR_MAX, _using(lambda future: future.mean(axis=1))),
    Mistake(*named.INTEGER_TABLE, _sweeping(lambda *args: np.trunc(_backup(*args)))),
    Mistake(*STARTS_AT_ZERO, _above(0), only_in=["negative"]),
    Mistake(
        *STARTS_AT_ZERO, _sweeping(lambda *args: _backup(*args).clip(min=0)), only_in=["negative"]
    ),
    *starts_at_constant(_above, lambda floor, case, V: np.allclose(V, _above(floor)(**case))),
    Mistake(
        "terminal-reward-dropped",
        "A terminal state keeps the value 0, but it is worth its own reward, r[s].",
        lambda T, r, *args: state_reward_value_iteration(T, r * T.any(axis=(1, 2)), *args),
        only_in=["terminal"],
    ),
]
