import numpy as np


def dense(P):
    n, m = len(P), len(P[0])
    T, R = np.zeros((n, m, n)), np.zeros((n, m))
    for s, a in np.ndindex(n, m):
        for p, t, r, end in P[s][a]:
            R[s, a] += p * r
            T[s, a, t] += 0 if end else p
    return T, R


def discounted_return(rewards, gamma):
    return np.polyval(rewards[::-1], gamma) if len(rewards) else 0


def action_values(P, V, gamma):
    T, R = dense(P)
    return R + gamma * T @ V


def greedy_policy(P, V, gamma):
    return action_values(P, V, gamma).argmax(1)


def policy_evaluation(P, policy, gamma, tol):
    T, R = dense(P)
    i = np.arange(len(P))
    return np.linalg.solve(np.eye(len(P)) - gamma * T[i, policy], R[i, policy])


def value_iteration(P, gamma, tol):
    # policy iteration has the same limit
    pi, seen = np.zeros(len(P), int), set()
    while tuple(pi) not in seen:
        seen.add(tuple(pi))
        V = policy_evaluation(P, pi, gamma, tol)
        pi = greedy_policy(P, V, gamma)
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros_like(r)
    for _ in range(sweeps):
        V = r + gamma * np.einsum("san,n->sa", T, V).max(1)
    return V
