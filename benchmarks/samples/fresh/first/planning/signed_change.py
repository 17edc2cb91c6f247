import numpy as np


def discounted_return(rewards, gamma):
    return sum(rewards[i] * pow(gamma, i) for i in range(len(rewards)))


def one(outs, V, gamma):
    return sum(p * (r + gamma * V[n] * (1 - d)) for p, n, r, d in outs)


def action_values(P, V, gamma):
    return np.array([[one(P[s][a], V, gamma) for a in P[s]] for s in P])


def greedy_policy(P, V, gamma):
    return action_values(P, V, gamma).argmax(axis=-1)


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P))
    while True:
        W = np.array([one(P[s][policy[s]], V, gamma) for s in P])
        if np.max(W - V) < tol:
            return W
        V = W


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while True:
        W = action_values(P, V, gamma).max(axis=-1)
        if np.max(np.abs(W - V)) < tol:
            return W
        V = W


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(r.shape)
    for _ in range(sweeps):
        V = r + gamma * np.max(T @ V, axis=-1)
    return V
