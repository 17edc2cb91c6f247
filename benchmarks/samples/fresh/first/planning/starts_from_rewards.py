import numpy as np


def discounted_return(rewards, gamma):
    G = 0
    for r in rewards[::-1]:
        G = G * gamma + r
    return G


def row(P, V, gamma, s):
    return [sum(p * r for p, _, r, _ in o) + gamma * sum(p * V[j] for p, j, _, d in o if not d) for o in P[s].values()]


def action_values(P, V, gamma):
    return {s: row(P, V, gamma, s) for s in P}


def greedy_policy(P, V, gamma):
    return [int(np.argmax(row(P, V, gamma, s))) for s in P]


def run(P, gamma, tol, choose):
    V = np.zeros(len(P))
    for it in range(5000):
        old = V.copy()
        for s in P:
            V[s] = choose(s, row(P, V, gamma, s))
        if (abs(V - old) < tol).all():
            break
    return V


def policy_evaluation(P, policy, gamma, tol):
    return run(P, gamma, tol, lambda s, q: q[policy[s]])


def value_iteration(P, gamma, tol):
    return run(P, gamma, tol, lambda s, q: max(q))


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = r.copy()  # the first sweep always gives r
    for k in range(1, sweeps):
        V = r + gamma * (T @ V).max(axis=1)
    return V
