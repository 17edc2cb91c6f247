import numpy as np


def to_matrices(P):
    n, m = len(P), len(P[0])
    T = np.zeros((n, m, n))
    R = np.zeros((n, m))
    for s, actions in P.items():
        for a, outcomes in actions.items():
            for p, s2, r, done in outcomes:
                R[s, a] += p * r
                if not done:
                    T[s, a, s2] = p
    return T, R


def discounted_return(rewards, gamma):
    return np.dot(gamma ** np.arange(len(rewards)), rewards)


def action_values(P, V, gamma):
    T, R = to_matrices(P)
    return R + gamma * T @ V


def greedy_policy(P, V, gamma):
    return action_values(P, V, gamma).argmax(1)


def iterate(step, x, tol):
    while True:
        y = step(x)
        if np.linalg.norm(y - x) < tol:
            return y
        x = y


def policy_evaluation(P, policy, gamma, tol):
    T, R = to_matrices(P)
    rows = np.arange(len(P))
    return iterate(lambda V: R[rows, policy] + gamma * T[rows, policy] @ V, np.zeros(len(P)), tol)


def value_iteration(P, gamma, tol):
    T, R = to_matrices(P)
    return iterate(lambda V: (R + gamma * T @ V).max(1), np.zeros(len(P)), tol)


def q_value_iteration(P, gamma, tol):
    T, R = to_matrices(P)
    return iterate(lambda Q: R + gamma * T @ Q.max(1), np.zeros_like(R), tol)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros_like(r)
    for _ in range(sweeps):
        V = r + gamma * np.einsum("sat,t->sa", T, V).max(1)
    return V
