import math
import random

MAX_SWEEPS = 1000


def discounted_return(rewards, gamma):
    return math.fsum(r * math.pow(gamma, t) for t, r in enumerate(rewards))


def row(P, V, gamma, s):
    values = []
    for a in sorted(P[s]):
        mean_reward = sum(o[0] * o[2] for o in P[s][a])
        future = sum(o[0] * V[o[1]] for o in P[s][a] if not o[3])
        values.append(mean_reward + gamma * future)
    return values


def action_values(P, V, gamma):
    return [row(P, V, gamma, s) for s in range(len(P))]


def greedy_policy(P, V, gamma):
    policy = []
    for values in action_values(P, V, gamma):
        policy.append(random.choice([a for a, v in enumerate(values) if math.isclose(v, max(values))]))
    return policy


def sweep_until_settled(P, gamma, tol, pick):
    V = [0] * len(P)
    for _ in range(MAX_SWEEPS):
        old = V[:]
        for s in reversed(range(len(P))):
            V[s] = pick(s, row(P, V, gamma, s))
        if max(abs(x - y) for x, y in zip(V, old)) <= tol:
            break
    return V


def policy_evaluation(P, policy, gamma, tol):
    return sweep_until_settled(P, gamma, tol, lambda s, values: values[policy[s]])


def value_iteration(P, gamma, tol):
    return sweep_until_settled(P, gamma, tol, lambda s, values: max(values))


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    T, r = T.tolist(), r.tolist()
    V = [0] * len(r)
    for _ in range(sweeps):
        V = [
            reward + gamma * max(sum(p * v for p, v in zip(chances, V)) for chances in rows)
            for reward, rows in zip(r, T)
        ]
    return V
