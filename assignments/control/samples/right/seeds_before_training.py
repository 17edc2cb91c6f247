import random

import numpy as np

SEED = 42


def set_seed(env):
    random.seed(SEED)
    np.random.seed(SEED)
    env.action_space.seed(SEED)
    env.reset(seed=SEED)


def epsilon_greedy(Q, s, epsilon):
    n_actions = Q.shape[-1]
    if np.random.binomial(1, epsilon) == 1:
        return random.randint(0, n_actions - 1)
    best = np.where(Q[s] == np.max(Q[s]))[0]
    return np.random.choice(best)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    current = Q[s, a]
    future = (1 - terminated) * np.max(Q[s_next])
    return current + alpha * (r + gamma * future - current)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    current = Q[s, a]
    future = (1 - terminated) * Q[s_next, a_next]
    return current + alpha * (r + gamma * future - current)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    q_table = np.zeros((n_states, n_actions))
    for epoch in range(passes):
        for state, action, reward, new_state, terminated in transitions:
            q_table[state, action] = q_learning_update(
                q_table, state, action, reward, new_state, terminated, alpha, gamma
            )
    return q_table


def q_learning(env, episodes, alpha, gamma, epsilon):
    set_seed(env)
    q_table = np.zeros((env.observation_space.n, env.action_space.n))
    for episode in range(episodes):
        state, info = env.reset()
        episode_over = False
        while not episode_over:
            action = epsilon_greedy(q_table, state, epsilon)
            new_state, reward, terminated, truncated, info = env.step(action)
            q_table[state, action] = q_learning_update(
                q_table, state, action, reward, new_state, terminated, alpha, gamma
            )
            state = new_state
            episode_over = terminated or truncated
    env.close()
    return q_table


def sarsa(env, episodes, alpha, gamma, epsilon):
    set_seed(env)
    q_table = np.zeros((env.observation_space.n, env.action_space.n))
    for episode in range(episodes):
        state, info = env.reset()
        action = epsilon_greedy(q_table, state, epsilon)
        episode_over = False
        while not episode_over:
            new_state, reward, terminated, truncated, info = env.step(action)
            new_action = epsilon_greedy(q_table, new_state, epsilon)
            q_table[state, action] = sarsa_update(
                q_table, state, action, reward, new_state, new_action, terminated, alpha, gamma
            )
            state, action = new_state, new_action
            episode_over = terminated or truncated
    env.close()
    return q_table
