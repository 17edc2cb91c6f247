import logging

import numpy as np

log = logging.getLogger(__name__)


def lowest_possible(P, gamma):
    # start below every true value and climb
    worst = 0.0
    for s in range(len(P)):
        for a in range(len(P[s])):
            for outcome in P[s][a]:
                worst = min(worst, outcome[2])
    return worst / (1 - gamma)


def discounted_return(rewards, gamma):
    total = np.float32(0)
    for t in range(len(rewards)):
        total += pow(gamma, t) * rewards[t]
    return total


def action_values(P, V, gamma):
    Q = np.zeros((len(P), len(P[0])))
    for s, a in np.ndindex(Q.shape):
        for prob, s_next, reward, terminated in P[s][a]:
            if terminated:
                Q[s, a] += prob * reward
                continue
            Q[s, a] += prob * (reward + gamma * V[s_next])
    return Q


def greedy_policy(P, V, gamma):
    Q = action_values(P, V, gamma)
    return (Q.shape[1] - 1 - Q[:, ::-1].argmax(1)).astype(np.uint32)


def policy_evaluation(P, policy, gamma, tol):
    V = np.full(len(P), lowest_possible(P, gamma))
    for sweep in range(5000):
        gap = 0
        for s in reversed(range(len(P))):
            new = 0
            for prob, s_next, reward, terminated in P[s][policy[s]]:
                new += prob * reward + (0 if terminated else prob * gamma * V[s_next])
            gap = max(gap, new - V[s], V[s] - new)
            V[s] = new
        if gap < tol:
            break
    log.debug("policy evaluation took %d sweeps", sweep + 1)
    return V.astype(np.float32)


def q_value_iteration(P, gamma, tol):
    Q = np.full((len(P), len(P[0])), lowest_possible(P, gamma))
    for sweep in range(5000):
        Q, previous = action_values(P, Q.max(axis=1), gamma), Q
        if (abs(Q - previous) < tol).all():
            break
    return Q.astype(np.float32)


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(axis=1)


def state_reward_value_iteration(T, r, gamma, sweeps):
    if sweeps < 1:
        return np.zeros_like(r)
    V = r.copy()  # this is the first sweep
    for _ in range(1, sweeps):
        V = r + gamma * np.einsum("sat,t->sa", T, V).max(axis=1)
    return V
