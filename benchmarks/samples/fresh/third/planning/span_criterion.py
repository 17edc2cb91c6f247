import numpy as np


class MDP:
    max_iter = 250

    def __init__(self, P, gamma):
        self.P, self.gamma = P, gamma
        self.shape = len(P), len(P[0])

    def q(self, V, s, a):
        return sum(p * r + (0 if d else p * self.gamma * V[j]) for p, j, r, d in self.P[s][a])

    def table(self, V):
        return np.array([self.q(V, *sa) for sa in np.ndindex(self.shape)]).reshape(self.shape)


def discounted_return(rewards, gamma):
    return sum(r * pow(gamma, t) for t, r in enumerate(rewards))


def action_values(P, V, gamma):
    return MDP(P, gamma).table(V)


def greedy_policy(P, V, gamma):
    # rounding keeps float noise from deciding ties
    return MDP(P, gamma).table(V).round(6).argmax(axis=-1)


def policy_evaluation(P, policy, gamma, tol):
    mdp, V = MDP(P, gamma), np.zeros(len(P))
    while True:
        step = np.array([mdp.q(V, s, a) for s, a in enumerate(policy)]) - V
        V += step
        if max(step.max(), -step.min()) < tol:
            return V


def value_iteration(P, gamma, tol):
    mdp, V = MDP(P, gamma), np.zeros(len(P))
    while True:
        step = mdp.table(V).max(axis=-1) - V
        V += step
        if step.max() - step.min() < tol:
            return V


def q_value_iteration(P, gamma, tol):
    mdp = MDP(P, gamma)
    Q = np.zeros(mdp.shape)
    for _ in range(mdp.max_iter):
        step = mdp.table(Q.max(axis=-1)) - Q
        Q += step
        if np.abs(step).max() < tol:
            break
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros((len(r), 1))
    for _ in range(sweeps):
        expected = np.squeeze(T @ V)
        V = (r + gamma * expected.max(axis=-1)).reshape(-1, 1)
    return V[:, 0]
