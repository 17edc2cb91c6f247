"""Model-free control (Sutton and Barto, 6.4 and 6.5). This file can be handed in as it is.

The keyword-only arguments are extras that the exercises leave out: a generator, a step size for
each visit to a state-action pair, and an epsilon for each episode. Both are counted from 0.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from typing import Any, SupportsFloat

    import gymnasium as gym
    from numpy.typing import NDArray

    Table = NDArray[np.float64]
    Schedule = Callable[[int], float]


def epsilon_greedy(
    Q: Table, s: int, epsilon: float, *, rng: np.random.Generator | None = None
) -> int:
    """Return an action for state s.

    With probability epsilon it is drawn uniformly from all actions. Otherwise it is a best one.
    """
    draw = rng.random if rng else np.random.random
    if draw() < epsilon:
        return int(draw() * len(Q[s]))
    return int(Q[s].argmax())


def q_learning_update(
    Q: Table, s: int, a: int, r: float, s_next: int, terminated: bool, alpha: float, gamma: float
) -> float:
    """Return the new value of Q[s, a], a number, after one step of Q-learning.

    Nothing follows a step that is terminated, even if Q[s_next] is not zero.
    """
    target = r if terminated else r + gamma * max(Q[s_next])
    return float(Q[s][a] + alpha * (target - Q[s][a]))


def sarsa_update(
    Q: Table,
    s: int,
    a: int,
    r: float,
    s_next: int,
    a_next: int,
    terminated: bool,
    alpha: float,
    gamma: float,
) -> float:
    """Return the new value of Q[s, a], a number, after one step of SARSA.

    Nothing follows a step that is terminated, even if Q[s_next] is not zero.
    """
    target = r if terminated else r + gamma * Q[s_next][a_next]
    return float(Q[s][a] + alpha * (target - Q[s][a]))


def offline_q_learning(
    transitions: list[tuple[int, int, float, int, bool]],
    n_states: int,
    n_actions: int,
    alpha: float,
    gamma: float,
    passes: int,
) -> Table:
    """Return Q after that many passes of Q-learning over the transitions, in order, from zeros.

    Each transition is (s, a, r, s_next, terminated).
    """
    _check_rates(alpha=alpha, gamma=gamma)
    Q = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for s, a, r, s_next, terminated in transitions:
            Q[s, a] = q_learning_update(Q, s, a, _checked(r), s_next, terminated, alpha, gamma)
    return Q


def q_learning(
    env: gym.Env[int, int],
    episodes: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    *,
    rng: np.random.Generator | None = None,
    alpha_at_visit: Schedule | None = None,
    epsilon_in_episode: Schedule | None = None,
) -> Table:
    """Return Q after that many episodes of epsilon-greedy Q-learning, from zeros.

    An episode ends on terminated or truncated. A time limit is not a terminal state.
    """
    _check_rates(alpha=alpha, gamma=gamma, epsilon=epsilon)
    Q, step_size = _start(env, alpha, alpha_at_visit)
    for episode in range(episodes):
        chance = epsilon_in_episode(episode) if epsilon_in_episode else epsilon
        s, _ = env.reset()
        done = False
        while not done:
            a = epsilon_greedy(Q, s, chance, rng=rng)
            s_next, r, terminated, truncated, _ = env.step(a)
            Q[s, a] = q_learning_update(
                Q, s, a, _checked(r), s_next, terminated, step_size(s, a), gamma
            )
            s, done = s_next, terminated or truncated
    return Q


def sarsa(
    env: gym.Env[int, int],
    episodes: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    *,
    rng: np.random.Generator | None = None,
    alpha_at_visit: Schedule | None = None,
    epsilon_in_episode: Schedule | None = None,
) -> Table:
    """Return Q after that many episodes of epsilon-greedy SARSA, from zeros.

    The action in the target is the one then taken. An episode ends on terminated or truncated.
    A time limit is not a terminal state.
    """
    _check_rates(alpha=alpha, gamma=gamma, epsilon=epsilon)
    Q, step_size = _start(env, alpha, alpha_at_visit)
    for episode in range(episodes):
        chance = epsilon_in_episode(episode) if epsilon_in_episode else epsilon
        s, _ = env.reset()
        a = epsilon_greedy(Q, s, chance, rng=rng)
        done = False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(a)
            a_next = epsilon_greedy(Q, s_next, chance, rng=rng)
            Q[s, a] = sarsa_update(
                Q, s, a, _checked(r), s_next, a_next, terminated, step_size(s, a), gamma
            )
            s, a, done = s_next, a_next, terminated or truncated
    return Q


def _start(
    env: Any, alpha: float, alpha_at_visit: Schedule | None
) -> tuple[Table, Callable[[int, int], float]]:
    """A table of zeros, and what gives the step size for each visit to a pair."""
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    visits = np.zeros(Q.shape, dtype=int)

    def scheduled(s: int, a: int) -> float:
        if alpha_at_visit is None:
            return alpha
        visits[s, a] += 1
        return alpha_at_visit(visits[s, a] - 1)

    return Q, scheduled


def _check_rates(**rates: float) -> None:
    for name, rate in rates.items():
        if not 0 <= rate <= 1:
            raise ValueError(f"{name} must be from 0 to 1, not {rate}.")


def _checked(r: SupportsFloat) -> float:
    if not math.isfinite(r):
        raise ValueError(f"A reward must be a finite number, not {r}.")
    return float(r)
