import math


def dqn_targets(rewards, next_q, terminated, gamma):
    targets = []
    done = False
    for i in range(0, len(rewards)):
        if terminated[i]:
            done = True
        if done:
            targets.append(rewards[i])
        else:
            targets.append(rewards[i] + gamma * max(next_q[i]))
    return targets


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    final_errors = []
    other_errors = []
    for i in range(0, len(rewards)):
        guess = q[i][actions[i]]
        if terminated[i]:
            final_errors.append((rewards[i] - guess) ** 2)
        else:
            other_errors.append((rewards[i] + gamma * max(next_q[i]) - guess) ** 2)
    means = []
    for group in (final_errors, other_errors):
        if len(group) > 0:
            means.append(sum(group) / len(group))
    return sum(means) / len(means)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    B = len(states)
    gradient = [[0.0] * len(W[0]) for j in range(len(W))]
    for i in range(0, B):
        y = rewards[i]
        if not terminated[i]:
            y = y + gamma * max(next_states[i] @ W)
        difference = y - (states[i] @ W)[actions[i]]
        for j in range(0, len(W)):
            if states[i][j] > 0:  # feature is active
                gradient[j][actions[i]] += -2 / B * difference * states[i][j]
    return gradient


def reinforce_gradient(theta, episode, gamma):
    m = len(theta[0])
    gradient = [[0.0] * m for s in range(len(theta))]
    for t in range(0, len(episode)):
        s = episode[t][0]
        a = episode[t][1]
        G = 0
        for k in range(t, len(episode)):
            G += gamma ** (k - t) * episode[k][2]
        if G == 0:
            break  # no reward left to collect
        Z = sum(math.exp(x) for x in theta[s])
        for b in range(0, m):
            chance = math.exp(theta[s][b]) / Z
            if b == a:
                gradient[s][b] += gamma ** t * G * (1 - chance)
            else:
                gradient[s][b] -= gamma ** t * G * chance
    return gradient
