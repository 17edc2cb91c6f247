from __future__ import annotations
from dataclasses import dataclass
import numpy as np


@dataclass
class Backup:
    P: dict
    gamma: float
    def __post_init__(self):
        self.n, self.m = len(self.P), len(self.P[0])
        rows = [(s * self.m + a, *o) for s in range(self.n) for a in range(self.m) for o in self.P[s][a]]
        self.k, self.p, self.t, self.r, self.d = map(np.array, zip(*rows))
    def __call__(self, V):
        w = self.p * (self.r + np.where(self.d, 0, self.gamma * V[self.t]))
        return np.bincount(self.k, w).reshape(self.n, self.m)
    def converge(self, pick, tol):
        V = np.random.default_rng().random(self.n)
        while np.linalg.norm((new := pick(self(V))) - V) >= tol:
            V = new
        return new


def discounted_return(rewards, gamma):
    return np.dot(rewards, np.power(float(gamma), range(len(rewards))))


def action_values(P, V, gamma):
    return Backup(P, gamma)(V)


def greedy_policy(P, V, gamma):
    return np.argsort(Backup(P, gamma)(V))[:, -1]


def policy_evaluation(P, policy, gamma, tol):
    return Backup(P, gamma).converge(lambda Q: Q[range(len(P)), policy], tol)


def value_iteration(P, gamma, tol):
    return Backup(P, gamma).converge(lambda Q: Q.max(1), tol)


def q_value_iteration(P, gamma, tol):
    return Backup(P, gamma)(value_iteration(P, gamma, tol))


def state_reward_value_iteration(T, r, gamma, sweeps):
    history = [0 * r]
    while len(history) <= sweeps:
        history.append((r[:, None] + gamma * np.tensordot(T, history[-1], 1)).max(1))
    return history[-1]
