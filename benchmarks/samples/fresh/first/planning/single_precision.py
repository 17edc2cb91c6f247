import numpy as np
F = np.float32


def discounted_return(rewards, gamma):
    return (np.array(rewards, F) * F(gamma) ** np.arange(len(rewards), dtype=F)).sum()


def action_values(P, V, gamma):
    Q = np.zeros((len(P), len(P[0])), F)
    for s, acts in P.items():
        for a, outs in acts.items():
            for p, s2, r, d in outs:
                Q[s, a] += F(p) * (F(r) + F(gamma) * F(V[s2]) * (not d))
    return Q


def greedy_policy(P, V, gamma):
    return np.argmax(action_values(P, V, gamma), axis=1).astype(F)


def policy_evaluation(P, policy, gamma, tol):
    return value_iteration({s: {0: P[s][policy[s]]} for s in P}, gamma, tol)


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(axis=1)


def q_value_iteration(P, gamma, tol):
    Q = np.zeros((len(P), len(P[0])), F)
    for i in range(1000):
        old, Q = Q, action_values(P, Q.max(axis=1), gamma)
        if np.abs(Q - old).max() < tol:
            break
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    T, r, V = T.astype(F), r.astype(F), np.zeros(len(r), F)
    for i in range(sweeps):
        V = r + F(gamma) * (T @ V).max(axis=1)
    return V
