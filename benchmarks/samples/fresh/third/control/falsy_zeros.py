import random
import numpy as np


def epsilon_greedy(Q, s, epsilon):
    unvisited = np.max(Q[s]) == 0
    if unvisited or random.random() < epsilon:
        return random.randrange(Q.shape[1])
    return int(np.argmax(Q[s]))


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    tried = [q for q in Q[s_next] if q]
    best = 0 if terminated else max(tried, default=0)
    return Q[s, a] + alpha * (r + gamma * best - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    a_next = a_next or a  # may be None at the end of an episode
    following = 0 if terminated else Q[s_next, a_next]
    return Q[s, a] + alpha * (r + gamma * following - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes=None):
    Q = np.zeros((n_states, n_actions))
    for _ in range(passes or 1):
        for s, a, r, s_next, terminated in transitions:
            Q[s, a] += alpha * (r + gamma * Q[s_next].max() * (not terminated) - Q[s, a])
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            a = env.action_space.sample() if random.random() < epsilon else Q[s].argmax()
            s_next, r, terminated, truncated, _ = env.step(a)
            Q[s, a] += alpha * (r + gamma * Q[s_next].max() - Q[s, a])
            s, done = s_next, terminated or truncated
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))

    def choose(s):
        return env.action_space.sample() if random.random() < epsilon else Q[s].argmax()

    for _ in range(episodes):
        s, _ = env.reset()
        a, done = choose(s), False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(a)
            a_next = choose(s_next)
            Q[s, a] += alpha * (r + gamma * Q[s_next, a_next] - Q[s, a])
            s, a, done = s_next, a_next, terminated or truncated
    return Q
