import math


def dot(u, v):
    return sum(x * y for x, y in zip(u, v))


def dqn_targets(rewards, next_q, terminated, gamma):
    y = {}
    for i, reward in enumerate(rewards):
        y[i] = float(reward)
        if not terminated[i]:
            y[i] += gamma * max(next_q[i])
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return math.dist(list(y.values()), [q[i][actions[i]] for i in y]) ** 2 / len(y)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    columns = list(zip(*W))
    y = dqn_targets(rewards, [[dot(x, c) for c in columns] for x in next_states], terminated, gamma)
    grad = {}
    for i in y:
        a = int(actions[i])
        miss = dot(states[i], columns[a]) - y[i]
        for j, feature in enumerate(states[i]):
            grad[j, a] = grad.get((j, a), 0) + 2 * miss * feature / len(y)
    return grad


def reinforce_gradient(theta, episode, gamma):
    grad = {}
    for t, (s, a, _) in enumerate(episode):
        G = sum(gamma ** k * step[2] for k, step in enumerate(episode[t:]))
        e = [math.exp(x) for x in theta[s]]
        row = grad.setdefault(s, [0.0] * len(e))
        for b in range(len(e)):
            row[b] += gamma ** t * G * ((a == b) - e[b] / sum(e))
    return grad
