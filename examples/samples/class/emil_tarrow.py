import numpy as np


def epsilon_greedy(Q, obs, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(Q.shape[1])
    return np.argmax(Q[obs])


def q_learning_update(Q, obs, a, r, obs2, terminated, alpha, gamma):
    target = r + gamma * np.max(Q[obs2])
    return Q[obs, a] + alpha * (target - Q[obs, a])


def sarsa_update(Q, obs, a, r, obs2, a_next, terminated, alpha, gamma):
    target = r + gamma * Q[obs2, a_next]
    return Q[obs, a] + alpha * (target - Q[obs, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for obs, a, r, obs2, terminated in transitions:
            Q[obs, a] = q_learning_update(Q, obs, a, r, obs2, terminated, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        obs, _ = env.reset()
        finished = False
        while not finished:
            a = epsilon_greedy(Q, obs, epsilon)
            obs2, r, terminated, truncated, _ = env.step(a)
            finished = terminated or truncated
            Q[obs, a] = q_learning_update(Q, obs, a, r, obs2, finished, alpha, gamma)
            obs = obs2
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        obs, _ = env.reset()
        a = epsilon_greedy(Q, obs, epsilon)
        finished = False
        while not finished:
            obs2, r, terminated, truncated, _ = env.step(a)
            finished = terminated or truncated
            a_next = epsilon_greedy(Q, obs2, epsilon)
            Q[obs, a] = sarsa_update(Q, obs, a, r, obs2, a_next, finished, alpha, gamma)
            obs, a = obs2, a_next
    return Q
