import math
from functools import reduce


def needed(P, gamma, tol):
    """Sweeps after which gamma^k * Rmax < tol."""
    big = max(abs(o[2]) for s in P for a in P[s] for o in P[s][a])
    if gamma == 0 or big <= tol:
        return 1
    return 1 + math.ceil(math.log(tol / big) / math.log(gamma))


def discounted_return(rewards, gamma):
    return reduce(lambda g, r: r + gamma * g, reversed(rewards), 0)


def action_values(P, V, gamma):
    return {s: {a: math.fsum(o[0] * (o[2] + (1 - o[3]) * gamma * V[o[1]]) for o in P[s][a]) for a in P[s]} for s in P}


def greedy_policy(P, V, gamma):
    return tuple(max(row, key=row.get) for row in action_values(P, V, gamma).values())


def policy_evaluation(P, policy, gamma, tol):
    V = [0] * len(P)
    for _ in range(needed(P, gamma, tol)):
        V = [sum(p * r + (0 if d else p * gamma * V[t]) for p, t, r, d in P[s][a]) for s, a in enumerate(policy)]
    return V


def value_iteration(P, gamma, tol):
    return [max(row.values()) for row in q_value_iteration(P, gamma, tol).values()]


def q_value_iteration(P, gamma, tol):
    V = [0] * len(P)
    for _ in range(needed(P, gamma, tol)):
        Q = action_values(P, V, gamma)
        V = [max(Q[s].values()) for s in range(len(P))]
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    return reduce(lambda V, _: r + gamma * (T * V).sum(2).max(1), range(sweeps), r * 0)
