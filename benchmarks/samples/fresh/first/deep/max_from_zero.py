import math


def dqn_targets(rewards, next_q, terminated, gamma):
    ys = []
    for i in range(len(rewards)):
        biggest = 0
        for v in next_q[i]:
            if v > biggest and not terminated[i]:
                biggest = v
        ys.append(rewards[i] + gamma * biggest)
    return ys


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    loss = 0
    for i, y in enumerate(dqn_targets(rewards, next_q, terminated, gamma)):
        loss += (y - q[i][actions[i]]) ** 2
    return loss / len(q)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    q, grad = states @ W, W * 0
    for i, y in enumerate(dqn_targets(rewards, next_states @ W, terminated, gamma)):
        for j in range(len(W)):
            grad[j][actions[i]] += -2 / len(q) * (y - q[i][actions[i]]) * states[i][j]
    return grad


def reinforce_gradient(theta, episode, gamma):
    grad = theta * 0
    for t in range(len(episode)):
        s, a = episode[t][:2]
        G = 0
        for k in range(t, len(episode)):
            G += gamma ** (k - t) * episode[k][2]
        es = [math.exp(x) for x in theta[s]]
        for b in range(len(es)):
            grad[s][b] += gamma**t * G * ((1 if b == a else 0) - es[b] / sum(es))
    return grad
