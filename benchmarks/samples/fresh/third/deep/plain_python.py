# no numpy, I wanted to see every sum
import math


def dot(u, v):
    return math.fsum(x * y for x, y in zip(u, v))


def dqn_targets(rewards, next_q, terminated, gamma):
    y = {}
    for i, r in enumerate(rewards):
        y[i] = float(r)
        if not terminated[i]:
            y[i] += gamma * max(next_q[i])
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    taken = [row[a] for row, a in zip(q, actions)]
    return math.dist(list(y.values()), taken) ** 2 / len(y)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    cols = list(zip(*W))
    y = dqn_targets(rewards, [[dot(x, c) for c in cols] for x in next_states], terminated, gamma)
    grad = {}
    for i, x in enumerate(states):
        a = int(actions[i])
        miss = dot(x, cols[a]) - y[i]
        for j, feature in enumerate(x):
            grad[j, a] = grad.get((j, a), 0) + 2 * miss * feature / len(y)
    return grad


def reinforce_gradient(theta, episode, gamma):
    rows = {}
    for t, (s, a, _) in enumerate(episode):
        weight = sum(gamma ** k * episode[k][2] for k in range(t, len(episode)))
        exps = [math.exp(x) for x in theta[s]]
        row = rows.setdefault(s, [0.0] * len(exps))
        for b, e in enumerate(exps):
            row[b] += weight * ((a == b) - e / sum(exps))
    return rows
