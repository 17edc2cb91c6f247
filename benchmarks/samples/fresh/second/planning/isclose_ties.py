import numpy as np

rng = np.random.default_rng()


def discounted_return(rewards, gamma):
    ret = 0.
    for rew in rewards[::-1]:
        ret *= gamma
        ret += rew
    return ret


def action_values(P, V, gamma):
    out = np.empty((len(V), len(P[0])))
    for s in range(out.shape[0]):
        for a in range(out.shape[1]):
            o = np.array(P[s][a], dtype=float)
            out[s, a] = o[:, 0] @ (o[:, 2] + gamma * (1 - o[:, 3]) * V[o[:, 1].astype(int)])
    return out


def greedy_policy(P, V, gamma):
    # floats are never exactly equal, so look for ties with isclose
    return np.array([rng.choice(np.flatnonzero(np.isclose(q, q.max())))
                     for q in action_values(P, V, gamma)])


def policy_evaluation(P, policy, gamma, tol):
    n = len(policy)
    A, b = np.eye(n), np.zeros(n)
    for s, a in enumerate(policy):
        for p, ns, rew, term in P[s][a]:
            b[s] += p * rew
            A[s, ns] -= 0 if term else gamma * p
    return np.linalg.solve(A, b)


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while True:
        W = action_values(P, V, gamma).max(1)
        if np.all(np.abs(W - V) < tol):
            return W
        V = W


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    if sweeps == 0:
        return np.zeros(len(r))
    V = np.zeros(len(r))
    while sweeps:
        V = r + gamma * np.inner(T, V).max(1)
        sweeps -= 1
    return V
