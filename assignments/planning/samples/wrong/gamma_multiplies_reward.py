import numpy as np


def discounted_return(rewards, gamma):
    total = 0.0
    for t in range(len(rewards)):
        total += gamma ** (t + 1) * rewards[t]
    return total


def backup(outcomes, V, gamma):
    total = 0.0
    for p, s_next, r, terminated in outcomes:
        if terminated:
            total += p * r
        else:
            total += p * gamma * (r + V[s_next])
    return total


def action_values(P, V, gamma):
    Q = np.zeros((len(P), len(P[0])))
    for s in P:
        for a in P[s]:
            Q[s, a] = backup(P[s][a], V, gamma)
    return Q


def greedy_policy(P, V, gamma):
    return np.argmax(action_values(P, V, gamma), axis=1)


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P))
    while True:
        new_V = np.zeros(len(P))
        for s in P:
            new_V[s] = backup(P[s][policy[s]], V, gamma)
        delta = np.max(np.abs(new_V - V))
        V = new_V
        if delta < tol:
            return V


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while True:
        new_V = np.zeros(len(P))
        for s in P:
            new_V[s] = max(backup(P[s][a], V, gamma) for a in P[s])
        delta = np.max(np.abs(new_V - V))
        V = new_V
        if delta < tol:
            return V


def q_value_iteration(P, gamma, tol):
    Q = np.zeros((len(P), len(P[0])))
    while True:
        new_Q = action_values(P, Q.max(axis=1), gamma)
        delta = np.max(np.abs(new_Q - Q))
        Q = new_Q
        if delta < tol:
            return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    n, m, _ = T.shape
    V = np.zeros(n)
    for _ in range(sweeps):
        new_V = np.zeros(n)
        for s in range(n):
            new_V[s] = r[s] + gamma * max(np.dot(T[s, a], V) for a in range(m))
        V = new_V
    return V
