import numpy as np


def epsilon_greedy(q_table, s, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(q_table.shape[1])
    return np.argmax(q_table[s])


def q_learning_update(q_table, s, a, r, s_next, terminated, alpha, gamma):
    target = r if terminated else r + gamma * np.max(q_table[s_next])
    return q_table[s, a] + alpha * (target - q_table[s, a])


def sarsa_update(q_table, s, a, r, s_next, a_next, terminated, alpha, gamma):
    target = r if terminated else r + gamma * q_table[s_next, a_next]
    return q_table[s, a] + alpha * (target - q_table[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    q_table = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for s, a, r, s_next, terminated in transitions:
            q_table[s, a] = q_learning_update(q_table, s, a, r, s_next, terminated, alpha, gamma)
    return q_table


def q_learning(env, episodes, alpha, gamma, epsilon):
    q_table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            a = epsilon_greedy(q_table, s, epsilon)
            s_next, r, terminated, truncated, _ = env.step(a)
            done = terminated or truncated
            q_table[s, a] = q_learning_update(q_table, s, a, r, s_next, terminated or truncated, alpha, gamma)
            s = s_next
    return q_table


def sarsa(env, episodes, alpha, gamma, epsilon):
    q_table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        a = epsilon_greedy(q_table, s, epsilon)
        done = False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(a)
            done = terminated or truncated
            a_next = epsilon_greedy(q_table, s_next, epsilon)
            q_table[s, a] = sarsa_update(q_table, s, a, r, s_next, a_next, terminated, alpha, gamma)
            s, a = s_next, a_next
    return q_table
