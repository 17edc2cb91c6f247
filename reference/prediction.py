"""Learning from samples (Sutton and Barto, 6.1 and 6.3). This file can be handed in as it is.

The keyword-only argument is an extra that the exercise leaves out: a step size for each visit to
a state, counted from 0.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from numpy.typing import NDArray

    Table = NDArray[np.float64]
    Transition = tuple[int, int, float, int, bool]


def estimate_model(
    transitions: list[Transition], n_states: int, n_actions: int
) -> tuple[Table, Table]:
    """Return (T, R), estimated from transitions (s, a, r, s_next, terminated).

    T[s, a, s_next] is the share of the samples of (s, a) that led to s_next, and R[s, a] is their
    mean reward. Both are zero for a pair that was never tried.
    """
    counts = np.zeros((n_states, n_actions, n_states))
    rewards = np.zeros((n_states, n_actions))
    for s, a, r, s_next, _ in transitions:
        counts[s, a, s_next] += 1
        rewards[s, a] += _checked(r)
    tries = np.maximum(counts.sum(axis=2), 1)
    return counts / tries[:, :, None], rewards / tries


def sample_average_values(transitions: list[Transition], V: Table, gamma: float) -> Table:
    """Return a new V: for each state, the mean of its samples r + gamma * V[s_next].

    Each transition is (s, a, r, s_next, terminated), and a terminated one gives just r. All samples
    use the given V. A state with no sample keeps its value.
    """
    _check_rates(gamma=gamma)
    samples: list[list[float]] = [[] for _ in V]
    for s, _, r, s_next, terminated in transitions:
        samples[s].append(_checked(r) + (0 if terminated else gamma * V[s_next]))
    return np.array([sum(own) / len(own) if own else V[s] for s, own in enumerate(samples)])


def td_update(
    V: Table, s: int, r: float, s_next: int, terminated: bool, alpha: float, gamma: float
) -> float:
    """Return the new value of V[s], a number, after one step of TD(0).

    Nothing follows a step that is terminated, even if V[s_next] is not zero.
    """
    target = r if terminated else r + gamma * V[s_next]
    return float(V[s] + alpha * (target - V[s]))


def td_prediction(
    env: Any,
    policy: NDArray[np.int_],
    episodes: int,
    alpha: float,
    gamma: float,
    *,
    alpha_at_visit: Callable[[int], float] | None = None,
) -> Table:
    """Return V after TD(0), from zeros, over that many episodes of taking the action policy[s].

    An episode ends on terminated or truncated. A time limit is not a terminal state.
    """
    _check_rates(alpha=alpha, gamma=gamma)
    V = np.zeros(env.observation_space.n)
    visits = [0] * len(V)
    for _ in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(int(policy[s]))
            step_size = alpha_at_visit(visits[s]) if alpha_at_visit else alpha
            V[s] = td_update(V, s, _checked(r), s_next, terminated, step_size, gamma)
            visits[s] += 1
            s, done = s_next, terminated or truncated
    return V


def _check_rates(**rates: float) -> None:
    for name, rate in rates.items():
        if not 0 <= rate <= 1:
            raise ValueError(f"{name} must be from 0 to 1, not {rate}.")


def _checked(r: float) -> float:
    if not math.isfinite(r):
        raise ValueError(f"A reward must be a finite number, not {r}.")
    return r
