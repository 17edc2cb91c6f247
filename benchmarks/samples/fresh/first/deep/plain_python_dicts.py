from collections import defaultdict
from math import exp


def dot(x, W, a):
    return sum(xj * row[a] for xj, row in zip(x, W))


def dqn_targets(rewards, next_q, terminated, gamma):
    return {i: r if terminated[i] else r + gamma * max(next_q[i]) for i, r in enumerate(rewards)}


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return sum((y[i] - q[i][actions[i]]) ** 2 for i in y) / len(y)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    W = W.tolist()
    y = dqn_targets(rewards, [[dot(x, W, a) for a in range(len(W[0]))] for x in next_states], terminated, gamma)
    g = defaultdict(float)
    for i, a in enumerate(actions):
        miss = dot(states[i], W, a) - y[i]
        for j, x in enumerate(states[i]):
            g[j, a] += 2 * miss * x / len(y)
    return g


def reinforce_gradient(theta, episode, gamma):
    g = {}
    def visit(t):
        if t == len(episode):
            return 0
        s, a, r = episode[t]
        G = r + gamma * visit(t + 1)
        z = sum(map(exp, theta[s]))
        row = g.setdefault(s, [0] * len(theta[s]))
        for b in range(len(row)):
            row[b] += gamma**t * G * ((a == b) - exp(theta[s][b]) / z)
        return G
    visit(0)
    return g
