"""Planning without sweeps where possible: linear solves and policy iteration."""
import numpy as np


def _matrices(P):
    n, m = len(P), len(P[0])
    go_on = np.zeros((n, m, n))
    pay = np.zeros((n, m))
    for s, a in np.ndindex(n, m):
        for p, t, reward, over in P[s][a]:
            pay[s, a] += p * reward
            if not over:
                go_on[s, a, t] += p
    return go_on, pay


def _solve(go_on, pay, policy, gamma):
    rows = np.arange(len(pay))
    return np.linalg.solve(np.eye(len(pay)) - gamma * go_on[rows, policy], pay[rows, policy])


def discounted_return(rewards, gamma):
    return np.polynomial.polynomial.polyval(gamma, list(rewards) + [0.0])


def action_values(P, V, gamma):
    go_on, pay = _matrices(P)
    return pay + gamma * go_on @ V


def greedy_policy(P, V, gamma):
    return np.argsort(action_values(P, V, gamma), axis=1)[:, -1]


def policy_evaluation(P, policy, gamma, tol):
    return _solve(*_matrices(P), policy, gamma)


def value_iteration(P, gamma, tol):
    go_on, pay = _matrices(P)
    policy = pay.argmax(1)
    tried = set()  # rounding can make tied policies take turns
    while tuple(policy) not in tried:
        tried.add(tuple(policy))
        V = _solve(go_on, pay, policy, gamma)
        policy = (pay + gamma * go_on @ V).argmax(1)
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = 0.0 * r
    for _ in range(sweeps):
        V = r + gamma * np.tensordot(T, V, 1).max(1)
    return V
