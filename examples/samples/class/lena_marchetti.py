import numpy as np


def epsilon_greedy(values, s, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(values.shape[1])
    return np.argmax(values[s])


def q_learning_update(values, s, a, r, s_next, terminated, alpha, gamma):
    goal = r if terminated else r + gamma * np.max(values[s_next])
    return values[s, a] + alpha * (goal - values[s, a])


def sarsa_update(values, s, a, r, s_next, a_next, terminated, alpha, gamma):
    goal = r if terminated else r + gamma * values[s_next, a_next]
    return values[s, a] + alpha * (goal - values[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    values = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for s, a, r, s_next, terminated in transitions:
            values[s, a] = q_learning_update(values, s, a, r, s_next, terminated, alpha, gamma)
    return values


def q_learning(env, episodes, alpha, gamma, epsilon):
    values = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            a = epsilon_greedy(values, s, epsilon)
            s_next, r, terminated, truncated, _ = env.step(a)
            done = terminated or truncated
            values[s, a] = q_learning_update(values, s, a, r, s_next, terminated, alpha, gamma)
            s = s_next
    return values


def sarsa(env, episodes, alpha, gamma, epsilon):
    values = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        a = epsilon_greedy(values, s, epsilon)
        done = False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(a)
            done = terminated or truncated
            a_next = epsilon_greedy(values, s_next, epsilon)
            goal = r if terminated else r + gamma * np.max(values[s_next])
            values[s, a] += alpha * (goal - values[s, a])
            s, a = s_next, a_next
    return values
