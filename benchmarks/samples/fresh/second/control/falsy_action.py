import random

import numpy as np


def epsilon_greedy(Q, s, epsilon):
    explore = random.random() < epsilon
    return random.randrange(Q.shape[1]) if explore else int(Q[s].argmax())


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    nxt = 0 if terminated else Q[s_next].max()
    return Q[s, a] + alpha * (r + gamma * nxt - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    nxt = 0 if terminated else Q[s_next, a_next]
    return Q[s, a] + alpha * (r + gamma * nxt - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    table = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for step in transitions:
            table[step[0], step[1]] = q_learning_update(table, *step, alpha, gamma)
    return table


def q_learning(env, episodes, alpha, gamma, epsilon):
    table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        cur, _ = env.reset()
        stop = False
        while not stop:
            act = epsilon_greedy(table, cur, epsilon)
            new, rew, term, trunc, _ = env.step(act)
            table[cur, act] = q_learning_update(table, cur, act, rew, new, term, alpha, gamma)
            cur, stop = new, term or trunc
    return table


def sarsa(env, episodes, alpha, gamma, epsilon):
    table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        cur, _ = env.reset()
        planned = None
        stop = False
        while not stop:
            act = planned or epsilon_greedy(table, cur, epsilon)
            new, rew, term, trunc, _ = env.step(act)
            planned = epsilon_greedy(table, new, epsilon)
            table[cur, act] = sarsa_update(table, cur, act, rew, new, planned, term, alpha, gamma)
            cur, stop = new, term or trunc
    return table
