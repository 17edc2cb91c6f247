"""Dynamic programming for small MDPs."""
from __future__ import annotations

import numpy as np


class MDP:
    def __init__(self, P: dict, gamma: float) -> None:
        self.P, self.gamma = P, gamma
        self.n, self.m = len(P), len(P[0])
        self.terminal = {
            s_next
            for actions in P.values()
            for outcomes in actions.values()
            for _, s_next, _, terminated in outcomes
            if terminated
        }

    def q(self, V) -> np.ndarray:
        after = [0.0 if s in self.terminal else self.gamma * V[s] for s in range(self.n)]
        return np.array(
            [
                [sum(p * (r + after[t]) for p, t, r, _ in self.P[s][a]) for a in range(self.m)]
                for s in range(self.n)
            ]
        )

    def solve(self, pick, tol: float) -> np.ndarray:
        V = np.zeros(self.n)
        for _ in range(1000):
            V, last = pick(self.q(V)), V
            if np.abs(V - last).max() < tol:
                break
        return V


def discounted_return(rewards: list[float], gamma: float) -> float:
    return sum((gamma**t * r for t, r in enumerate(rewards)), 0.0)


def action_values(P, V, gamma):
    return MDP(P, gamma).q(V)


def greedy_policy(P, V, gamma):
    return MDP(P, gamma).q(V).argmax(axis=1)


def policy_evaluation(P, policy, gamma, tol):
    return MDP(P, gamma).solve(lambda Q: Q[range(len(Q)), policy], tol)


def value_iteration(P, gamma, tol):
    return MDP(P, gamma).solve(lambda Q: Q.max(axis=1), tol)


def q_value_iteration(P, gamma, tol):
    return MDP(P, gamma).q(value_iteration(P, gamma, tol))


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(len(r))
    for _ in range(sweeps):
        V = r + gamma * np.matmul(T, V).max(axis=-1)
    return V
