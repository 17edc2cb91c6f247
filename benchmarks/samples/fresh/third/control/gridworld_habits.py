# Q-learning & SARSA  (tested on FrozenLake)
import random

LEFT, DOWN, RIGHT, UP = 0, 1, 2, 3


def epsilon_greedy(Q, s, epsilon):
    m = len(Q[s])
    coin = random.random()
    if coin < epsilon:
        return round(random.uniform(0, m - 1))
    else:
        return list(Q[s]).index(max(Q[s]))


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    target = r
    if terminated == False:
        target += gamma * max(Q[s_next][LEFT:UP + 1])
    return Q[s][a] + alpha * (target - Q[s][a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    if terminated == False:
        target = r + gamma * Q[s_next][a_next]
    elif Q[s][a] == 0:
        return r  # first time at the goal
    else:
        target = r
    return Q[s][a] + alpha * (target - Q[s][a])


def zeros(n, m):
    return {s: [0.0 for a in range(m)] for s in range(n)}


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = zeros(n_states, n_actions)
    for k in range(passes):
        for s, a, r, s_next, terminated in transitions:
            Q[s][a] = Q[s][a] + alpha * (r + gamma * max(Q[s_next]) - Q[s][a])
    return Q


def move(env, values, epsilon):
    if random.random() < epsilon:
        return int(env.action_space.sample())
    else:
        return values.index(max(values))


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = zeros(env.observation_space.n, env.action_space.n)
    goal = env.observation_space.n - 1
    for k in range(episodes):
        s, info = env.reset()
        while True:
            a = move(env, Q[s], epsilon)
            s_next, r, terminated, truncated, info = env.step(a)
            if terminated or s_next == goal:
                target = r
            else:
                target = r + gamma * max(Q[s_next])
            Q[s][a] = Q[s][a] + alpha * (target - Q[s][a])
            s = s_next
            if terminated or truncated:
                break
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = zeros(env.observation_space.n, env.action_space.n)
    for k in range(episodes):
        s, info = env.reset()
        a = move(env, Q[s], epsilon)
        while True:
            s_next, r, terminated, truncated, info = env.step(a)
            a_next = move(env, Q[s_next], epsilon)
            nothing_happened = s_next == s and r == 0
            if not nothing_happened:
                Q[s][a] = Q[s][a] + alpha * (r + gamma * Q[s_next][a_next] - Q[s][a])
            s = s_next
            a = a_next
            if terminated or truncated:
                break
    return Q
