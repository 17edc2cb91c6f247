from collections import defaultdict


def discounted_return(rewards, gamma):
    if not rewards:
        return 0
    return rewards[0] + gamma * discounted_return(rewards[1:], gamma)


def q(P, V, gamma, s, a):
    return sum(p * (r if done else r + gamma * V[ns]) for p, ns, r, done in P[s][a])


def action_values(P, V, gamma):
    return {(s, a): q(P, V, gamma, s, a) for s in P for a in P[s]}


def greedy_policy(P, V, gamma):
    return {s: max((q(P, V, gamma, s, a), a) for a in P[s])[1] for s in P}


def policy_evaluation(P, policy, gamma, tol):
    V = defaultdict(float)
    while True:
        new = {s: q(P, V, gamma, s, policy[s]) for s in P}
        if all(abs(new[s] - V[s]) < tol for s in P):
            return V
        V = new


def value_iteration(P, gamma, tol):
    V = dict.fromkeys(P, 0)
    while True:
        new = {s: max(q(P, V, gamma, s, a) for a in P[s]) for s in P}
        if all(abs(new[s] - V[s]) < tol for s in P):
            return V
        V = new


def q_value_iteration(P, gamma, tol):
    Q = {s: dict.fromkeys(P[s], 0) for s in P}
    while True:
        V = {s: max(Q[s].values()) for s in P}
        new = {s: {a: q(P, V, gamma, s, a) for a in P[s]} for s in P}
        if all(abs(new[s][a] - Q[s][a]) < tol for s in P for a in P[s]):
            return Q
        Q = new


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = {}
    for _ in range(sweeps):
        V = {
            s: r[s] + gamma * max(sum(p * V.get(ns, 0) for ns, p in enumerate(row)) for row in T[s])
            for s in range(len(r))
        }
    return V
