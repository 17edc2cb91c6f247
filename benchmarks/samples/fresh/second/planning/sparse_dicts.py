# no numpy, everything is a dict and zeros are left out
from collections import defaultdict


def nonzero(d):
    return {k: v for k, v in d.items() if v != 0}


def discounted_return(rewards, gamma):
    if len(rewards) == 0:
        return 0
    if len(rewards) == 1:
        return rewards[0]
    half = len(rewards) // 2
    return discounted_return(rewards[:half], gamma) + gamma ** half * discounted_return(rewards[half:], gamma)


def look(outcomes, V, gamma):
    x = 0
    for o in outcomes:
        x += o[0] * o[2]
        if not o[3]:
            x += o[0] * gamma * V[o[1]]
    return x


def action_values(P, V, gamma):
    return nonzero({(s, a): look(P[s][a], V, gamma) for s in P for a in P[s]})


def greedy_policy(P, V, gamma):
    return {s: max(P[s], key=lambda a: look(P[s][a], V, gamma)) for s in P}


def policy_evaluation(P, policy, gamma, tol):
    only = {s: {0: P[s][policy[s]]} for s in P}
    return value_iteration(only, gamma, tol)


def value_iteration(P, gamma, tol):
    V = defaultdict(float)
    moved = True
    while moved:
        moved = False
        for s in P:
            v = max(look(o, V, gamma) for o in P[s].values())
            if not -tol < v - V[s] < tol:
                moved = True
            V[s] = v
    return nonzero(V)


def q_value_iteration(P, gamma, tol):
    return action_values(P, defaultdict(float, value_iteration(P, gamma, tol)), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = {}
    for k in range(sweeps):
        V = {s: r[s] + gamma * max(sum(row[t] * v for t, v in V.items()) for row in T[s])
             for s in range(len(r))}
    return V
