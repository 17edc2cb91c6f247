import random
import numpy as np


def epsilon_greedy(Q, s, epsilon):
    if random.random() < epsilon:
        return random.randrange(Q.shape[1])
    return np.argmax(Q[s])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    target = r if terminated else r + gamma * np.max(Q[s_next])
    return Q[s, a] + alpha * (target - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    target = r if terminated else r + gamma * Q[s_next, a_next]
    return Q[s, a] + alpha * (target - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for tr in transitions:
            Q[tr[0], tr[1]] = q_learning_update(Q, *tr, alpha, gamma)
    return Q


def train(env, episodes, epsilon, update):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, done = env.reset()[0], False
        while not done:
            a = epsilon_greedy(Q, s, epsilon)
            n, r, term, trunc, _ = env.step(a)
            Q[s, a] = update(Q, s, a, r, n, term)
            s, done = n, term or trunc
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return train(env, episodes, epsilon, lambda *x: q_learning_update(*x, alpha, gamma))


def sarsa(env, episodes, alpha, gamma, epsilon):
    return train(env, episodes, epsilon, lambda Q, s, a, r, n, d: sarsa_update(Q, s, a, r, n, epsilon_greedy(Q, n, epsilon), d, alpha, gamma))
