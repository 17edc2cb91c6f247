from typing import NamedTuple

import numpy as np


class Outcomes(NamedTuple):
    """Every outcome of the model as one long column per field."""

    cell: np.ndarray
    prob: np.ndarray
    dest: np.ndarray
    reward: np.ndarray
    done: np.ndarray
    shape: tuple

    @classmethod
    def of(cls, P):
        n, m = len(P), len(P[0])
        rows = [(s * m + a, *o) for s in range(n) for a in range(m) for o in P[s][a]]
        cell, prob, dest, reward, done = map(np.array, zip(*rows))
        return cls(cell, prob, dest, reward, done.astype(bool), (n, m))

    def backup(self, V, gamma):
        worth = self.prob * (self.reward + gamma * np.where(self.done, 0.0, V[self.dest]))
        return np.bincount(self.cell, worth, np.prod(self.shape)).reshape(self.shape)


def _settle(step, x, tol):
    """Return the first x that one more step would hardly move."""
    while np.abs((y := step(x)) - x).max() >= tol:
        x = y
    return x


def discounted_return(rewards, gamma):
    return np.dot(np.power(gamma, np.arange(len(rewards))), rewards)


def action_values(P, V, gamma):
    return Outcomes.of(P).backup(V, gamma)


def greedy_policy(P, V, gamma):
    return np.argmin(-action_values(P, V, gamma), axis=-1)


def policy_evaluation(P, policy, gamma, tol):
    model, states = Outcomes.of(P), np.arange(len(P))
    return _settle(lambda V: model.backup(V, gamma)[states, policy], np.zeros(len(P)), tol)


def value_iteration(P, gamma, tol):
    model = Outcomes.of(P)
    return _settle(lambda V: model.backup(V, gamma).max(1), np.zeros(len(P)), tol)


def q_value_iteration(P, gamma, tol):
    model = Outcomes.of(P)
    return _settle(lambda Q: model.backup(Q.max(1), gamma), np.zeros(model.shape), tol)


def state_reward_value_iteration(T, r, gamma, sweeps):
    n, m, _ = T.shape
    flat, V = T.reshape(n * m, n), np.zeros(n)
    for _ in range(sweeps):
        V = (r.repeat(m) + gamma * flat.dot(V)).reshape(n, m).max(1)
    return V
