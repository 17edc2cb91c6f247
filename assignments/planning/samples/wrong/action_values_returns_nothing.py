import numpy as np


def discounted_return(rewards, gamma):
    return np.polyval(rewards[::-1], gamma)


def action_values(P, V, gamma):
    Q = np.array(
        [
            [sum(p * r + (0 if end else p * gamma * V[t]) for p, t, r, end in P[s][a]) for a in P[s]]
            for s in P
        ]
    )


def greedy_policy(P, V, gamma):
    return action_values(P, V, gamma).argmax(axis=-1)


def policy_evaluation(P, policy, gamma, tol):
    # The Bellman equation is linear, so there is no need for tol.
    A = np.eye(len(P))
    b = np.zeros(len(P))
    for s, a in enumerate(policy):
        for p, t, r, end in P[s][a]:
            b[s] += p * r
            if not end:
                A[s, t] -= gamma * p
    return np.linalg.solve(A, b)


def value_iteration(P, gamma, tol):
    policy = np.zeros(len(P), dtype=int)
    seen = set()
    while tuple(policy) not in seen:
        seen.add(tuple(policy))
        V = policy_evaluation(P, policy, gamma, tol)
        policy = greedy_policy(P, V, gamma)
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    if sweeps == 0:
        return np.zeros(len(r))
    before = state_reward_value_iteration(T, r, gamma, sweeps - 1)
    return np.max(r[:, None] + gamma * T.dot(before), axis=1)
