import math
import numpy as np


def discounted_return(rewards, gamma):
    return float(np.sum(np.asarray(rewards, float) * gamma ** np.arange(len(rewards))))


def action_values(P, V, gamma):
    f = lambda p, j, r, end: p * (r + gamma * (0.0 if end else V[j]))
    return np.array([[sum(f(*o) for o in P[i][a]) for a in range(len(P[i]))] for i in range(len(P))])


def greedy_policy(P, V, gamma):
    Q = action_values(P, V, gamma)
    Q[Q == 0] = -np.inf  # unfilled entries must not win
    return Q.argmax(1)


def policy_evaluation(P, policy, gamma, tol):
    # v = b + gamma*stay*v  =>  v = b / (1 - gamma*stay)
    V = np.zeros(len(P))
    err = math.inf
    while err >= tol:
        err = 0.0
        for i, a in enumerate(policy):
            b = stay = 0.0
            for p, j, r, end in P[i][a]:
                b += p * r
                if j == i:
                    stay += p
                elif not end:
                    b += p * gamma * V[j]
            v = b / (1 - gamma * stay)
            err, V[i] = max(err, abs(v - V[i])), v
    return V


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while np.abs((U := action_values(P, V, gamma).max(1)) - V).max() >= tol:
        V = U
    return U


def q_value_iteration(P, gamma, tol):
    # the change in sweep k is at most gamma^k * r_max
    r_max = max(1.0, max(o[2] for i in P for a in P[i] for o in P[i][a]))
    k = math.ceil(math.log(tol / r_max) / math.log(gamma)) if gamma > 0 else 0
    Q = np.zeros((len(P), len(P[0])))
    for _ in range(max(k, 0) + 1):
        Q = action_values(P, Q.max(1), gamma)
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = r.copy()  # the first sweep always gives r
    for _ in range(1, sweeps):
        V = r + gamma * (T @ V).max(1)
    return V
