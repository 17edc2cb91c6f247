import numpy as np


def discounted_return(rewards, gamma):
    return np.sum([gamma**t * rewards[t] for t in range(len(rewards))])


def action_values(P, V, gamma):
    Q = np.zeros([len(P), len(P[0])])
    for s in range(len(P)):
        for a in range(len(P[0])):
            for prob, s_, reward, done in P[s][a]:
                future = 0.0 if done else V[s_]
                Q[s][a] += prob * (reward + gamma * future)
    return Q


def greedy_policy(P, V, gamma):
    # round so that float noise does not break ties
    return np.round(action_values(P, V, gamma), 6).argmax(axis=1)


def policy_evaluation(P, policy, gamma, tol):
    V, diff = np.zeros(len(P)), np.inf
    while diff >= tol:
        nV = np.take_along_axis(action_values(P, V, gamma), policy[:, None], 1).ravel()
        diff, V = np.abs(nV - V).max(), nV
    return V


def value_iteration(P, gamma, tol):
    V, diff = np.zeros(len(P)), np.inf
    while diff >= tol:
        nV = action_values(P, V, gamma).max(axis=1)
        diff, V = np.abs(nV - V).max(), nV
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(len(T))
    for sweep in range(sweeps):
        V = np.array([r[s] + gamma * np.max(T[s] @ V) for s in range(len(T))])
    return V
