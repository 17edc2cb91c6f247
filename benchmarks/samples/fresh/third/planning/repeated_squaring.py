from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

import numpy as np


def discounted_return(rewards: list[float], gamma: float) -> float:
    g = Fraction(gamma)
    total = Fraction(0)
    for reward in rewards[::-1]:
        total = total * g + Fraction(reward)
    return float(total)


def action_values(P: dict, V: np.ndarray, gamma: float) -> dict:
    """Rows hold only the entries that some outcome adds to."""
    Q: dict = defaultdict(lambda: defaultdict(float))
    for s, actions in P.items():
        for a, outcomes in actions.items():
            for p, nxt, reward, terminated in outcomes:
                term = p * (reward + (0.0 if terminated else gamma * V[nxt]))
                if term != 0.0:
                    Q[s][a] += term
    return Q


def greedy_policy(P: dict, V: np.ndarray, gamma: float) -> tuple[int, ...]:
    Q = action_values(P, V, gamma)
    return tuple(sorted(P[s], key=lambda a: -Q[s][a])[0] for s in range(len(P)))


def policy_evaluation(P: dict, policy: np.ndarray, gamma: float, tol: float) -> np.ndarray:
    """Each round doubles the number of sweeps that V stands for, up to 4096."""
    n = len(P)
    M, V = np.zeros((n, n)), np.zeros(n)
    for s in range(n):
        for p, nxt, reward, terminated in P[s][int(policy[s])]:
            V[s] += p * reward
            M[s, nxt] += gamma * p * (not terminated)
    for _ in range(12):
        V, M = V + M @ V, M @ M
    return V


def value_iteration(P: dict, gamma: float, tol: float) -> np.ndarray:
    V = np.zeros(len(P))
    while True:
        Q = action_values(P, V, gamma)
        backed_up = np.array([max(Q[s][a] for a in P[s]) for s in range(len(P))])
        if np.abs(backed_up - V).max() < tol:
            return backed_up
        V = policy_evaluation(P, np.array(greedy_policy(P, V, gamma)), gamma, tol)


def q_value_iteration(P: dict, gamma: float, tol: float) -> dict:
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T: np.ndarray, r: np.ndarray, gamma: float, sweeps: int) -> np.ndarray:
    n, m, _ = T.shape
    V = np.zeros(n)
    for _ in range(sweeps):
        following = r + gamma * (T.reshape(n * m, n) @ V).reshape(n, m).max(axis=1)
        if np.array_equal(following, V):  # the remaining sweeps would change nothing
            break
        V = following
    return V
