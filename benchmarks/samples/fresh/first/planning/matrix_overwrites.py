import numpy as np


class MDP:
    def __init__(self, P, gamma):
        self.R = np.zeros((len(P), len(P[0])))
        self.T = np.zeros(self.R.shape + (len(P),))
        for s in P:
            for a in P[s]:
                for p, ns, rew, term in P[s][a]:
                    self.R[s, a] += p * rew
                    if not term:
                        self.T[s, a, ns] = p * gamma
    def q(self, V):
        return self.R + self.T @ V


def discounted_return(rewards, gamma):
    return float(np.sum(np.array(rewards) * gamma ** np.arange(len(rewards))))


def action_values(P, V, gamma):
    return MDP(P, gamma).q(V)


def greedy_policy(P, V, gamma):
    return MDP(P, gamma).q(V).argmax(1)


def policy_evaluation(P, policy, gamma, tol):
    M, i = MDP(P, gamma), np.arange(len(P))
    return np.linalg.inv(np.identity(len(P)) - M.T[i, policy]) @ M.R[i, policy]


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(1)


def q_value_iteration(P, gamma, tol):
    M = MDP(P, gamma)
    Q = M.R
    while abs(M.q(Q.max(1)) - Q).max() >= tol:
        Q = M.q(Q.max(1))
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    v = np.zeros(T.shape[0])
    for n in range(sweeps):
        v = r + (gamma * T @ v).max(1)
    return v
