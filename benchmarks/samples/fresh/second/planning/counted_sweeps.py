"""The error after k sweeps from zero is at most gamma**k * Rmax / (1 - gamma),
so the number of sweeps can be worked out before starting."""
import math

import numpy as np


def sweeps_needed(P, gamma, tol):
    rmax = max(abs(o[2]) for s in range(len(P)) for a in range(len(P[s])) for o in P[s][a])
    if gamma == 0 or rmax <= tol:
        return 2
    return 2 + math.ceil(math.log(tol / rmax) / math.log(gamma))


def discounted_return(rewards, gamma):
    return math.fsum(x * gamma ** t for t, x in enumerate(rewards))


def expect(outcomes, V, gamma):
    return math.fsum(p * (x + (0 if end else gamma * V[t])) for p, t, x, end in outcomes)


def action_values(P, V, gamma):
    return [[expect(P[s][a], V, gamma) for a in range(len(P[s]))] for s in range(len(P))]


def greedy_policy(P, V, gamma):
    return [row.index(max(row)) for row in action_values(P, V, gamma)]


def policy_evaluation(P, policy, gamma, tol):
    V = [0] * len(P)
    for _ in range(sweeps_needed(P, gamma, tol)):
        V = [expect(P[s][a], V, gamma) for s, a in enumerate(policy)]
    return V


def q_value_iteration(P, gamma, tol):
    Q = [[0]] * len(P)
    for _ in range(sweeps_needed(P, gamma, tol)):
        Q = action_values(P, list(map(max, Q)), gamma)
    return Q


def value_iteration(P, gamma, tol):
    return list(map(max, q_value_iteration(P, gamma, tol)))


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(r.size)
    for _ in range(sweeps):
        V = r + gamma * np.amax(np.sum(T * V, axis=2), axis=1)
    return V
