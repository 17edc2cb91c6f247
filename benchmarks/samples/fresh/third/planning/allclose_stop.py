"""Dynamic programming on a known MDP."""

import numpy as np

PATIENCE = 50


def _dense(P):
    """Return expected rewards (n, m) and continuation probabilities (n, m, n)."""
    n, m = len(P), len(P[0])
    R, C = np.zeros((n, m)), np.zeros((n, m, n))
    for s in range(n):
        for a in range(m):
            for prob, nxt, reward, done in P[s][a]:
                R[s, a] += prob * reward
                if not done:
                    C[s, a, nxt] += prob
    return R, C


def discounted_return(rewards, gamma):
    """Fold the rewards from the back."""
    togo = np.array(rewards)
    if togo.size == 0:
        return 0.0
    for t in range(togo.size - 2, -1, -1):
        togo[t] = togo[t] + gamma * togo[t + 1]
    return float(togo[0])


def action_values(P, V, gamma):
    R, C = _dense(P)
    return R + gamma * C @ V


def greedy_policy(P, V, gamma):
    policy = []
    for row in action_values(P, V, gamma):
        best, best_value = 0, -999999
        for a, value in enumerate(row):
            if value > best_value:
                best, best_value = a, value
        policy.append(best)
    return policy


def policy_evaluation(P, policy, gamma, tol):
    R, C = _dense(P)
    s = np.arange(len(P))
    return np.linalg.inv(np.identity(len(P)) - gamma * C[s, policy]) @ R[s, policy]


def value_iteration(P, gamma, tol):
    R, C = _dense(P)
    V = np.zeros(len(P))
    while True:
        new = (R + gamma * C @ V).max(axis=1)
        if np.allclose(new, V, atol=tol):
            return new
        V = new


def q_value_iteration(P, gamma, tol):
    R, C = _dense(P)
    Q, stable = np.zeros_like(R), 0
    while True:
        new = R + gamma * C @ Q.max(axis=1)
        stable = stable + 1 if (new.argmax(axis=1) == Q.argmax(axis=1)).all() else 0
        if stable == PATIENCE or np.abs(new - Q).max() < tol:
            return new
        Q = new


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros_like(r)
    for _ in range(sweeps):
        V = r + gamma * np.max(T @ V, axis=1)
    return V
