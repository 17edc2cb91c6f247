import numpy as np


class Solver:
    """Sends every terminated outcome to an extra state that is worth nothing."""

    def __init__(self, P, gamma):
        self.n, self.m, self.gamma = len(P), len(P[0]), gamma
        self.T = np.zeros((self.n, self.m, self.n + 1))
        self.R = np.zeros((self.n, self.m))
        for s, a in np.ndindex(self.n, self.m):
            for p, s_next, r, terminated in P[s][a]:
                self.T[s, a, self.n if terminated else s_next] += p
                self.R[s, a] += p * r

    def q(self, V):
        return self.R + self.gamma * self.T @ np.append(V, 0)

    def run(self, reduce, tol, min_sweeps=30):
        V, delta, sweeps = np.zeros(self.n), np.inf, 0
        while delta > tol * (1 - self.gamma) or sweeps < min_sweeps:
            new = reduce(self.q(V))
            V, delta, sweeps = new, abs(new - V).max(), sweeps + 1
        return V


def discounted_return(rewards, gamma):
    total, weight = 0, 1
    while rewards:
        total += weight * rewards.pop(0)
        weight *= gamma
    return total


def action_values(P, V, gamma):
    return Solver(P, gamma).q(V)


def greedy_policy(P, V, gamma):
    return np.argsort(Solver(P, gamma).q(V), axis=1)[:, -1]


def policy_evaluation(P, policy, gamma, tol):
    solver = Solver(P, gamma)
    one_hot = np.eye(solver.m)[policy]
    return solver.run(lambda Q: (Q * one_hot).sum(axis=1), tol)


def value_iteration(P, gamma, tol):
    return Solver(P, gamma).run(lambda Q: Q.max(axis=1), tol)


def q_value_iteration(P, gamma, tol):
    return Solver(P, gamma).q(value_iteration(P, gamma, tol))


def state_reward_value_iteration(T, r, gamma, sweeps):
    T *= gamma
    V = np.zeros(T.shape[0])
    while sweeps > 0:
        V = r + (T @ V).max(axis=1)
        sweeps -= 1
    return V
