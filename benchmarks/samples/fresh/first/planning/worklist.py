from collections import defaultdict
import numpy as np


def discounted_return(rewards, gamma):
    if len(rewards) < 2:
        return sum(rewards)
    h = len(rewards) // 2
    return discounted_return(rewards[:h], gamma) + gamma**h * discounted_return(rewards[h:], gamma)


def action_values(P, V, gamma):
    Q = defaultdict(lambda: defaultdict(float))
    for s in P:
        for a in P[s]:
            for p, t, r, d in P[s][a]:
                Q[s][a] += p * (r + (not d) * gamma * V[t])
    return Q


def greedy_policy(P, V, gamma):
    return {s: sorted(row, key=row.get)[-1] for s, row in action_values(P, V, gamma).items()}


def policy_evaluation(P, policy, gamma, tol):
    for s in P:
        P[s] = {0: P[s][policy[s]]}
    return value_iteration(P, gamma, tol)


def value_iteration(P, gamma, tol):
    parents = defaultdict(set)
    for s in P:
        for outs in P[s].values():
            for o in outs:
                parents[o[1]].add(s)
    V, todo = defaultdict(float), set(P)
    while todo:
        batch, todo = todo, set()
        for s in batch:
            v = max(sum(p * (r + (not d) * gamma * V[t]) for p, t, r, d in outs) for outs in P[s].values())
            if abs(v - V[s]) >= tol / 2:
                V[s] = v
                todo |= parents[s]
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    Q = np.zeros(T.shape[:2])
    for _ in range(sweeps):
        Q = r.reshape(-1, 1) + gamma * T @ Q.max(1)
    return Q.max(1)
