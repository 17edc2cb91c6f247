import numpy as np


def discounted_return(rewards, gamma):
    weights = gamma ** np.arange(len(rewards))
    return float((weights * np.array(rewards)).sum())


def tensors(P):
    """Expected rewards and the chances of carrying on."""
    S, A = len(P), len(P[0])
    trans, rew = np.zeros((S, A, S)), np.zeros((S, A))
    for s in range(S):
        for a in range(A):
            p, nxt, r, done = (np.array(col) for col in zip(*P[s][a]))
            rew[s, a] = p @ r
            trans[s, a, nxt] += p * (1 - done)
    return trans, rew


def action_values(P, V, gamma):
    trans, rew = tensors(P)
    return rew + gamma * trans.dot(V)


def greedy_policy(P, V, gamma):
    return action_values(P, V, gamma).argmax(1)


def policy_evaluation(P, policy, gamma, tol):
    trans, rew = tensors(P)
    idx = np.arange(len(policy))
    return np.linalg.inv(np.identity(len(idx)) - gamma * trans[idx, policy]) @ rew[idx, policy]


def q_value_iteration(P, gamma, tol):
    trans, rew = tensors(P)
    Q = np.zeros_like(rew)
    err = np.inf
    while err >= tol:
        Q2 = rew + gamma * trans.dot(Q.max(1))
        err = np.max(np.abs(Q2 - Q))
        Q = Q2
    return Q


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(1)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(T.shape[0])
    for i in range(sweeps):
        V = np.max(r[:, None] + gamma * T.dot(V), 1)
    return V
