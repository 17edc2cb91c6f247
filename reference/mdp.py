"""Finite MDPs, in the form of Gymnasium's `env.unwrapped.P`, and the ways to build one.

P[s][a] lists the outcomes (probability, s_next, reward, terminated). States are 0 to n - 1. A state
may offer only some of the actions, but at least one. Bad input raises a ValueError.
"""

import math
from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Table = NDArray[np.float64]
Outcome = tuple[float, int, float, bool]
Model = dict[int, dict[int, list[Outcome]]]

# Probabilities that were worked out in single precision are still accepted.
_SUM_TOLERANCE = 1e-6


def validate(P: Any) -> Model:
    """A copy of `P` in plain Python numbers, if it is an MDP."""
    if not (isinstance(P, Mapping) and P and P.keys() == set(range(len(P)))):
        raise ValueError("P must be a dict whose keys are the states 0 to n - 1, with n above 0.")
    model: Model = {}
    for s in range(len(P)):
        if not (isinstance(P[s], Mapping) and P[s]):
            raise ValueError(
                f"P[{s}] must be a dict with at least one action. A terminal state has one "
                f"whose outcomes are [(1.0, {s}, 0.0, True)]."
            )
        if not all(isinstance(a, Integral) and int(a) >= 0 for a in P[s]):
            raise ValueError(f"The actions in P[{s}] must be whole numbers from 0.")
        model[s] = {int(a): _outcomes(P[s][a], f"P[{s}][{a}]", len(P)) for a in sorted(P[s])}
    return model


def from_transition_rewards(
    T: ArrayLike, R: ArrayLike, *, terminal: Collection[int] = (), offered: ArrayLike = True
) -> Model:
    """The MDP with the chances T[s, a, s'] and the rewards R[s, a, s'] or R[s, a].

    Entering a `terminal` state ends the episode, and its own rows are not read. An action whose
    row of T is all zero ends it too, and pays R[s, a] or R[s, a, s]. `offered[s, a]` says whether
    state s has action a.
    """
    chances = _chances(T)
    n_states = len(chances)
    rewards = np.asarray(R, dtype=float)
    if rewards.shape not in (chances.shape, chances.shape[:2]):
        raise ValueError(
            f"R must have shape {chances.shape} or {chances.shape[:2]}, not {rewards.shape}."
        )
    if not set(terminal) <= set(range(n_states)):
        raise ValueError(f"The terminal states must be among 0 to {n_states - 1}.")
    if np.shape(offered) not in ((), chances.shape[:2]):
        raise ValueError(f"offered must have shape {chances.shape[:2]}, not {np.shape(offered)}.")
    rewards = np.broadcast_to(np.atleast_3d(rewards), chances.shape)
    has_action = np.broadcast_to(offered, chances.shape[:2])

    def outcomes(s: int, a: Any) -> list[Any]:
        if s in terminal:
            return [(1.0, s, 0.0, True)]
        reached = np.flatnonzero(chances[s, a]).tolist()
        moves = [(chances[s, a, to], to, rewards[s, a, to], to in terminal) for to in reached]
        return moves or [(1.0, s, rewards[s, a, s], True)]

    return validate(
        {s: {a: outcomes(s, a) for a in np.flatnonzero(has_action[s])} for s in range(n_states)}
    )


def from_state_rewards(T: ArrayLike, r: ArrayLike, *, offered: ArrayLike = True) -> Model:
    """The MDP in which each step from state s pays r[s].

    A terminal state's rows of T are all zero. It gets one last step, which pays its reward.
    """
    n_states, n_actions, _ = _chances(T).shape
    if np.shape(r) != (n_states,):
        raise ValueError(f"r must have shape ({n_states},), not {np.shape(r)}.")
    R = np.outer(np.asarray(r, dtype=float), np.ones(n_actions))
    return from_transition_rewards(T, R, offered=offered)


def _chances(T: ArrayLike) -> Table:
    chances = np.asarray(T, dtype=float)
    if chances.ndim != 3 or chances.shape[0] != chances.shape[2]:
        raise ValueError(f"T must have shape (n, m, n), not {chances.shape}.")
    return chances


def _outcomes(listed: Any, place: str, n_states: int) -> list[Outcome]:
    try:
        outcomes = [(p, s_next, r, terminated) for p, s_next, r, terminated in listed]
    except (TypeError, ValueError):
        raise ValueError(
            f"{place} must be a list of (probability, s_next, reward, terminated)."
        ) from None
    for p, s_next, r, terminated in outcomes:
        if not (isinstance(p, Real) and 0 <= float(p) <= 1 + _SUM_TOLERANCE):
            raise ValueError(f"{place} has the probability {p}, which is not from 0 to 1.")
        if not (isinstance(s_next, Integral) and 0 <= int(s_next) < n_states):
            raise ValueError(f"{place} leads to {s_next}, but the states are 0 to {n_states - 1}.")
        if not (isinstance(r, Real) and math.isfinite(r)):
            raise ValueError(f"{place} has the reward {r}, which is not a finite number.")
        if terminated not in (True, False):
            raise ValueError(f"{place} has terminated = {terminated}; expected True or False.")
    total = sum(outcome[0] for outcome in outcomes)
    if abs(total - 1) > _SUM_TOLERANCE:
        raise ValueError(f"The probabilities in {place} sum to {total:.7g}, not to 1.")
    return [(float(p), int(s_next), float(r), bool(end)) for p, s_next, r, end in outcomes]
