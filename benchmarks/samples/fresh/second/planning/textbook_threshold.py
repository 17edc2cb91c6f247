# Stopping rule as in Russell and Norvig: delta < tol * (1 - gamma) / gamma
import numpy as np


def discounted_return(rewards, gamma):
    return sum(map(lambda tr: tr[1] * gamma ** tr[0], enumerate(rewards)))


def q_value(P, s, a, U, gamma):
    return sum(p * r if end else p * (r + gamma * U[s1]) for (p, s1, r, end) in P[s][a])


def action_values(P, V, gamma):
    return np.array([[q_value(P, s, a, V, gamma) for a in range(len(P[0]))] for s in range(len(P))])


def greedy_policy(P, V, gamma):
    return list(np.argmax(action_values(P, V, gamma), 1))


def policy_evaluation(P, policy, gamma, tol):
    U = dict.fromkeys(range(len(P)), 0.0)
    while True:
        U1 = {s: q_value(P, s, policy[s], U, gamma) for s in U}
        if max(abs(U1[s] - U[s]) for s in U) < tol:
            return U1
        U = U1


def value_iteration(P, gamma, tol):
    U = dict.fromkeys(range(len(P)), 0.0)
    while True:
        U1 = {s: max(q_value(P, s, a, U, gamma) for a in P[s]) for s in U}
        delta = max(abs(U1[s] - U[s]) for s in U)
        if delta < tol * (1 - gamma) / gamma:
            return U1
        U = U1


def q_value_iteration(P, gamma, tol):
    Q = np.zeros((len(P), len(P[0])))
    while True:
        Q1 = action_values(P, Q.max(1), gamma)
        if abs(Q1 - Q).max() < tol:
            return Q1
        Q = Q1


def state_reward_value_iteration(T, r, gamma, sweeps):
    U = np.array(r)
    for _ in range(sweeps - 1):
        U = np.array([r[s] + gamma * max(row @ U for row in T[s]) for s in range(len(r))])
    return U


if __name__ == "__main__":
    print(discounted_return([4, -2, 8], 0.5))
