"""Planning with a known model (Sutton and Barto, 4.1 and 4.4). This file can be handed in as it is.

P[s][a] lists the outcomes (probability, s_next, reward, terminated). An action that a state does
not offer is missing from P[s], and is worth minus infinity. `reference.mdp` validates a model.
The keyword-only `max_sweeps` is an extra that the exercises leave out.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from numpy.typing import NDArray

    Table = NDArray[np.float64]
    Policy = NDArray[np.int_]
    Outcomes = list[tuple[float, int, float, bool]]
    Model = dict[int, dict[int, Outcomes]]

_MAX_SWEEPS = 50_000


def discounted_return(rewards: Sequence[float], gamma: float) -> float:
    """Return the sum of gamma**t * rewards[t], from t = 0. For an empty list that is 0."""
    check_discount(gamma)
    return float(sum(gamma**t * r for t, r in enumerate(rewards)))


def action_values(P: Model, V: Table, gamma: float) -> Table:
    """Return Q, where Q[s, a] is the sum of p * (r + gamma * V[s_next]) over P[s][a].

    Each outcome is (p, s_next, r, terminated). One that is terminated contributes only p * r.
    """
    check_discount(gamma)
    Q = np.full(shape_of(P), -np.inf)
    for s in P:
        for a in P[s]:
            Q[s, a] = _expected_value(P[s][a], V, gamma)
    return Q


def greedy_policy(P: Model, V: Table, gamma: float) -> Policy:
    """Return, for each state, an action that is best for action_values(P, V, gamma)."""
    policy: Policy = action_values(P, V, gamma).argmax(axis=1)
    return policy


def policy_evaluation(
    P: Model, policy: Policy, gamma: float, tol: float, *, max_sweeps: int = _MAX_SWEEPS
) -> Table:
    """Return V, the value of taking the action policy[s] in every state s.

    Stop once no value changes by tol or more in a sweep.
    """
    check_discount(gamma)

    def sweep(V: Table) -> Table:
        return np.array([_expected_value(P[s][policy[s]], V, gamma) for s in range(len(P))])

    return _settle(sweep, np.zeros(len(P)), tol, max_sweeps)


def value_iteration(P: Model, gamma: float, tol: float, *, max_sweeps: int = _MAX_SWEEPS) -> Table:
    """Return the optimal V.

    Stop once no value changes by tol or more in a sweep.
    """
    return _settle(
        lambda V: action_values(P, V, gamma).max(axis=1), np.zeros(len(P)), tol, max_sweeps
    )


def q_value_iteration(
    P: Model, gamma: float, tol: float, *, max_sweeps: int = _MAX_SWEEPS
) -> Table:
    """Return the optimal Q.

    Stop once no value changes by tol or more in a sweep.
    """
    return _settle(
        lambda Q: action_values(P, Q.max(axis=1), gamma), np.zeros(shape_of(P)), tol, max_sweeps
    )


def state_reward_value_iteration(T: Table, r: Table, gamma: float, sweeps: int) -> Table:
    """Return V after exactly that many synchronous sweeps, from zeros.

    A sweep sets V[s] to r[s] + gamma * the maximum over a of sum(T[s, a] * V), for the V of the
    sweep before. A terminal state's rows of T are all zero.
    """
    check_discount(gamma)
    V = np.zeros(len(r))
    for _ in range(sweeps):
        V = r + gamma * (T @ V).max(axis=1)
    return V


def _expected_value(outcomes: Outcomes, V: Table, gamma: float) -> float:
    return sum(
        p * (r if terminated else r + gamma * V[s_next]) for p, s_next, r, terminated in outcomes
    )


def _settle(sweep: Callable[[Table], Table], values: Table, tol: float, max_sweeps: int) -> Table:
    if not tol > 0:
        raise ValueError(f"tol must be above 0, not {tol}.")
    for _ in range(max_sweeps):
        old, values = values, sweep(values)
        # Minus infinity cannot be subtracted from itself.
        moved = values != old
        change = np.abs(values[moved] - old[moved]).max(initial=0)
        if change < tol:
            return values
        if np.isnan(change):
            raise ValueError("A value became NaN. Is every reward and probability a finite number?")
    raise ValueError(
        f"The values still change after {max_sweeps:,} sweeps. With gamma = 1 they may have no "
        "limit; otherwise raise max_sweeps."
    )


def shape_of(P: Model) -> tuple[int, int]:
    return len(P), 1 + max(map(max, P.values()))


def check_discount(gamma: float) -> None:
    if not 0 <= gamma <= 1:
        raise ValueError(f"gamma must be from 0 to 1, not {gamma}.")
