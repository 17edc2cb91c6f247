import numpy as np


class Outcomes:
    """All outcomes of a model, one per position of a few flat arrays."""

    def __init__(self, P):
        self.n, self.m = len(P), len(P[0])
        flat = [(s * self.m + a, *o) for s in range(self.n) for a in range(self.m) for o in P[s][a]]
        cell, prob, dest, rew, done = zip(*flat)
        self.cell, self.dest = np.array(cell), np.array(dest)
        self.prob, self.rew = np.array(prob, float), np.array(rew, float)
        self.live = np.logical_not(done)

    def __call__(self, V, gamma):
        terms = self.prob * (self.rew + gamma * V[self.dest] * self.live)
        return np.bincount(self.cell, terms, self.n * self.m).reshape(self.n, self.m)

    def fixed_point(self, collapse, gamma, tol):
        V = np.zeros(self.n)
        for _ in range(5000):
            V, before = collapse(self(V, gamma)), V
            if np.linalg.norm(V - before, np.inf) < tol / 2:
                break
        return V


def discounted_return(rewards, gamma):
    return np.float32(np.dot(rewards, np.power(gamma, np.arange(len(rewards)))))


def action_values(P, V, gamma):
    return Outcomes(P)(V, gamma).astype(np.float32)


def greedy_policy(P, V, gamma):
    Q = Outcomes(P)(V, gamma)
    rng = np.random.default_rng()
    return [rng.choice(np.flatnonzero(row == row.max())) for row in Q]


def policy_evaluation(P, policy, gamma, tol):
    return Outcomes(P).fixed_point(lambda Q: Q[np.arange(len(Q)), policy], gamma, tol)


def value_iteration(P, gamma, tol):
    return Outcomes(P).fixed_point(lambda Q: Q.max(1), gamma, tol)


def q_value_iteration(P, gamma, tol):
    return Outcomes(P)(value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = 0 * r
    while sweeps:
        V = r + gamma * np.einsum("ijk,k->ij", T, V).max(1)
        sweeps -= 1
    return V
