import numpy as np


def discounted_return(rewards, gamma):
    weights = np.cumprod([1.0] + [gamma] * len(rewards))[:-1]
    return (weights * np.array(rewards)).sum()


def expectation(outcomes, V, gamma):
    p, s_next, r, done = map(np.array, zip(*outcomes))
    return p @ np.where(done, r, r + gamma * V[s_next])


def action_values(P, V, gamma):
    return np.array([[expectation(o, V, gamma) for o in P[s].values()] for s in P])


def greedy_policy(P, V, gamma):
    Q = action_values(P, V, gamma)
    return np.array([np.random.choice(np.flatnonzero(np.isclose(q, q.max()))) for q in Q])


def policy_evaluation(P, policy, gamma, tol):
    V = np.random.rand(len(P))
    while True:
        new = np.array([expectation(P[s][policy[s]], V, gamma) for s in P])
        if np.allclose(new, V, atol=tol):
            return V
        V = new


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(axis=1)


def q_value_iteration(P, gamma, tol):
    Q = np.random.randn(len(P), len(P[0]))
    while True:
        new = action_values(P, Q.max(axis=1), gamma)
        if np.allclose(new, Q, atol=tol):
            return new
        Q = new


def state_reward_value_iteration(T, r, gamma, sweeps):
    history = np.zeros((sweeps + 1, len(r)))
    for k in range(1, sweeps + 1):
        history[k] = r + gamma * np.tensordot(T, history[k - 1], axes=1).max(axis=1)
    return history[-1]
