import math


def dqn_targets(rewards, next_q, terminated, gamma):
    y = []
    for r, row, done in zip(rewards, next_q, terminated):
        y.append(r if done else r + gamma * max(row))
    return y


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    total = 0
    for i in range(len(y)):
        total += (y[i] - q[i][actions[i]]) ** 2
    return total / len(y)


def forward(x, W):
    return [sum(x[j] * W[j][a] for j in range(len(W))) for a in range(len(W[0]))]


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, [forward(x, W) for x in next_states], terminated, gamma)
    grad = [[0] * len(W[0]) for _ in W]
    for x, a, target in zip(states, actions, y):
        error = forward(x, W)[a] - target
        for j in range(len(W)):
            grad[j][a] += 2 * error * x[j] / len(y)
    return grad


def reinforce_gradient(theta, episode, gamma):
    grad = [[0] * len(row) for row in theta]
    for t, (s, a, _) in enumerate(episode):
        G = sum(gamma**k * episode[k][2] for k in range(len(episode)))
        z = sum(math.exp(x) for x in theta[s])
        for b in range(len(theta[s])):
            grad[s][b] += G * ((a == b) - math.exp(theta[s][b]) / z)
    return grad
