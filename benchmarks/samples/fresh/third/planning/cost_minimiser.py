"""I learned this with costs, so rewards are negated on the way in and on the way out."""
import numpy as np


def stage_costs(P, J, discount):
    out = np.empty((len(P), len(P[0])))
    for x in range(out.shape[0]):
        for u in range(out.shape[1]):
            p, y, r, stop = np.array(P[x][u], dtype=float).T
            out[x, u] = p @ (discount * (1 - stop) * J[y.astype(int)] - r)
    return out


def discounted_return(rewards, gamma):
    cost, weight = 0.0, 1.0
    while rewards:
        cost -= weight * rewards.pop(0)
        weight *= gamma
    return -cost


def action_values(P, V, gamma):
    return -stage_costs(P, -V, gamma)


def greedy_policy(P, V, gamma):
    return stage_costs(P, -V, gamma).argmin(axis=1)


def policy_evaluation(P, policy, gamma, tol):
    return value_iteration({x: {0: P[x][u]} for x, u in enumerate(policy)}, gamma, tol)


def value_iteration(P, gamma, tol):
    return q_value_iteration(P, gamma, tol).max(axis=1)


def q_value_iteration(P, gamma, tol):
    C = np.zeros((len(P), len(P[0])))
    while True:
        D = stage_costs(P, C.min(axis=1), gamma)
        if not (np.abs(D - C) >= tol).any():
            return -D
        C = D


def state_reward_value_iteration(T, r, gamma, sweeps):
    J = np.zeros(r.shape)
    for _ in range(sweeps):
        J[:] = gamma * (T * J).sum(axis=2).min(axis=1) - r
    return -J
