import numpy as np


def estimate_model(data, nS, nA):
    T = np.zeros((nS, nA, nS))
    R = np.zeros((nS, nA))
    for s in range(nS):
        for a in range(nA):
            mine = [t for t in data if t[0] == s and t[1] == a]
            if len(mine) == 0:
                continue
            R[s][a] = np.mean([t[2] for t in mine])
            T[s][a] = np.bincount([t[3] for t in mine], minlength=nS) / len(mine)
    return [T, R]


def sample_average_values(data, V, discount):
    total = np.zeros(len(V))
    count = np.zeros(len(V))
    for t in data:
        total[t[0]] += t[2]
        if not t[4]:
            total[t[0]] += discount * V[t[3]]
        count[t[0]] += 1
    return np.where(count > 0, total / count, V)


def td_update(V, s, r, s2, end, lr, discount):
    if end:
        return V[s] + lr * (r - V[s])
    return V[s] + lr * (r + discount * V[s2] - V[s])


def play(env, policy):
    states, rewards = [env.reset()[0]], []
    over = False
    while not over:
        s, r, terminated, truncated, _ = env.step(policy[states[-1]])
        states.append(s)
        rewards.append(r)
        over = terminated or truncated
    return states, rewards


def td_prediction(env, policy, episodes, lr, discount):
    V = np.zeros((1, len(policy)))
    for _ in range(episodes):
        states, rewards = play(env, policy)
        for t in range(len(rewards)):
            here, there = [0, states[t]], [0, states[t + 1]]
            V[here[:1]] += lr * (rewards[t] + discount * V[tuple(there)] - V[tuple(here)])
    return V[0]
