import numpy as np


def discounted_return(rewards, gamma):
    G = 0
    for r in rewards:
        t = rewards.index(r)
        G += gamma ** t * r
    return G


def action_values(P, V, gamma):
    Q = np.zeros((len(P), len(P[0])))
    for s in P:
        for a in P[s]:
            possible = set(P[s][a])
            Q[s][a] = sum(p * (r + gamma * V[s2] * (1 - d)) for p, s2, r, d in possible)
    return Q


def one_step(outcomes, V, gamma):
    return sum(p * (r + gamma * V[s2] * (1 - d)) for p, s2, r, d in outcomes)


def greedy_policy(P, V, gamma):
    return np.array([np.argmax([one_step(P[s][a], V, gamma) for a in range(len(P[s]))]) for s in range(len(P))])


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P))
    while True:
        total = V.sum()
        V = np.array([one_step(P[s][policy[s]], V, gamma) for s in range(len(P))])
        if abs(V.sum() - total) < tol:
            return V


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(axis=1)


def q_value_iteration(P, gamma, tol):
    Q = np.zeros((len(P), len(P[0])))
    while True:
        old = Q.copy()
        V = old.max(axis=1)
        for s in P:
            for a in P[s]:
                Q[s][a] = one_step(P[s][a], V, gamma)
        if abs(Q - old).max() < tol:
            return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(len(r))
    for i in range(sweeps):
        old = V
        V = r + gamma * (T @ old).max(axis=1)
        if abs(V - old).max() < 1e-6:
            break  # converged
    return V
