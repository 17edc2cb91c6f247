import random


def discounted_return(rewards, gamma):
    g = 0.0
    while rewards:
        g = rewards.pop() + gamma * g
    return g


def look(P, V, s, a, gamma):
    total = 0.0
    for prob, nxt, rew, done in P[s][a]:
        total += prob * rew
        if not done:
            total += prob * gamma * V[nxt]
    return total


def action_values(P, V, gamma):
    return [[look(P, V, s, a, gamma) for a in range(len(P[s]))] for s in range(len(P))]


def greedy_policy(P, V, gamma):
    return [random.choice([a for a, x in enumerate(row) if x == max(row)]) for row in action_values(P, V, gamma)]


def solve(P, allowed, gamma, tol):
    V = [0.0] * len(P)
    order = list(range(len(P)))
    delta = tol
    while delta >= tol:
        delta = 0
        random.shuffle(order)
        for s in order:
            old, V[s] = V[s], max(look(P, V, s, a, gamma) for a in allowed[s])
            delta = max(delta, abs(old - V[s]))
    return V


def policy_evaluation(P, policy, gamma, tol):
    return solve(P, [[a] for a in policy], gamma, tol)


def value_iteration(P, gamma, tol):
    return solve(P, [range(len(P[0]))] * len(P), gamma, tol)


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = [0.0] * len(r)
    for k in range(sweeps):
        V = [r[s] + gamma * max(T[s].dot(V)) for s in range(len(r))]
    return V
