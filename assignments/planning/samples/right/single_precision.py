import numpy as np

F = np.float32


def discounted_return(rewards, gamma):
    total, weight = F(0), F(1)
    for r in rewards:
        total += weight * F(r)
        weight *= F(gamma)
    return total


def action_values(P, V, gamma):
    V = np.asarray(V, dtype=F)
    Q = np.zeros((len(P), len(P[0])), dtype=F)
    for s in P:
        for a in P[s]:
            for p, s_next, r, terminated in P[s][a]:
                Q[s, a] += F(p) * (F(r) + F(gamma) * V[s_next] * F(1 - terminated))
    return Q


def greedy_policy(P, V, gamma):
    return action_values(P, V, gamma).argmax(axis=1).astype(F)


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P), dtype=F)
    change = np.inf
    while change >= tol:
        old = V
        V = action_values(P, old, gamma)[np.arange(len(P)), policy]
        change = np.abs(V - old).sum()
    return V


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P), dtype=F)
    change = np.inf
    while change >= tol:
        old = V
        V = action_values(P, old, gamma).max(axis=1)
        change = np.linalg.norm(V - old)
    return V


def q_value_iteration(P, gamma, tol):
    Q = np.zeros((len(P), len(P[0])), dtype=F)
    change = np.inf
    while change >= tol:
        old = Q
        Q = action_values(P, old.max(axis=1), gamma)
        change = np.abs(Q - old).max()
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    T, r = T.astype(F), r.astype(F)
    V = np.zeros_like(r)
    for _ in range(sweeps):
        V = r + F(gamma) * (T * V).sum(axis=2).max(axis=1)
    return V
