import numpy as np


def epsilon_greedy(Q, state, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(Q.shape[1])
    return np.argmax(Q[state])


def q_learning_update(Q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * np.max(Q[next_state])
    return Q[state, action] + alpha * (target - Q[state, action])


def sarsa_update(Q, state, action, reward, next_state, a_next, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * Q[next_state, a_next]
    return Q[state, action] + alpha * (target - Q[state, action])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for state, action, reward, next_state, terminated in transitions:
            Q[state, action] = q_learning_update(Q, state, action, reward, next_state, terminated, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        state, _ = env.reset()
        done = False
        while not done:
            action = epsilon_greedy(Q, state, epsilon)
            next_state, reward, terminated, truncated, _ = env.step(action)
            done = terminated or truncated
            Q[state, action] = q_learning_update(Q, state, action, reward, next_state, terminated, alpha, gamma)
            state = next_state
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        state, _ = env.reset()
        action = epsilon_greedy(Q, state, epsilon)
        done = False
        while not done:
            next_state, reward, terminated, truncated, _ = env.step(action)
            done = terminated or truncated
            a_next = epsilon_greedy(Q, next_state, epsilon)
            target = reward if terminated else reward + gamma * np.max(Q[next_state])
            Q[state, action] += alpha * (target - Q[state, action])
            state, action = next_state, a_next
    return Q
