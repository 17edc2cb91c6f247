import numpy as np


def discounted_return(rewards, gamma):
    return sum(r * gamma**k for k, r in enumerate(rewards))


def action_values(P, V, gamma):
    out = np.empty((len(P), len(P[0])))
    for idx in np.ndindex(out.shape):
        p, t, r, d = np.array(P[idx[0]][idx[1]], float).T
        out[idx] = p @ (r + gamma * (1 - d) * V[t.astype(int)])
    return out


def greedy_policy(P, V, gamma):
    return np.argmax(action_values(P, V, gamma), 1)


def iterate(step, x, tol):
    y = step(x)
    while not np.allclose(x, y, atol=tol):
        x, y = y, step(y)
    return y


def policy_evaluation(P, policy, gamma, tol):
    return iterate(lambda V: action_values(P, V, gamma)[np.arange(len(P)), policy], np.zeros(len(P)), tol)


def value_iteration(P, gamma, tol):
    return iterate(lambda V: action_values(P, V, gamma).max(1), np.zeros(len(P)), tol)


def q_value_iteration(P, gamma, tol):
    return iterate(lambda Q: action_values(P, Q.max(1), gamma), np.zeros((len(P), len(P[0]))), tol)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(r.size)
    for _ in range(sweeps):
        V = r + gamma * np.inner(T, V).max(1)
    return V
