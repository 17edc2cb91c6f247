"""Homework 4: model-free control."""
import itertools
from collections import defaultdict

import numpy as np


def epsilon_greedy(Q, s, epsilon):
    """Build the whole distribution, then draw from it once."""
    nA = len(Q[s])
    probs = np.ones(nA, dtype=float) * epsilon / nA
    probs[np.argmax(Q[s])] += 1.0 - epsilon
    return np.random.choice(np.arange(nA), p=probs)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    best_next = np.argmax(Q[s_next])
    td_target = r + gamma * Q[s_next][best_next] * (not terminated)
    td_delta = td_target - Q[s][a]
    return Q[s][a] + alpha * td_delta


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    td_target = r + gamma * Q[s_next][a_next] * (not terminated)
    td_delta = td_target - Q[s][a]
    return Q[s][a] + alpha * td_delta


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = defaultdict(lambda: np.zeros(n_actions))
    for _, step in itertools.product(range(passes), transitions):
        Q[step[0]][step[1]] = q_learning_update(Q, *step, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    """Off-policy TD control."""
    Q = defaultdict(lambda: np.zeros(env.action_space.n))
    for i_episode in range(episodes):
        state, _ = env.reset()
        for t in itertools.count():
            action = epsilon_greedy(Q, state, epsilon)
            next_state, reward, term, trunc, _ = env.step(action)
            Q[state][action] += alpha * (reward + gamma * Q[next_state].max() - Q[state][action])
            if term or trunc:
                break
            state = next_state
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    """On-policy TD control."""
    Q = defaultdict(lambda: np.zeros(env.action_space.n))
    for i_episode in range(episodes):
        state, _ = env.reset()
        action = epsilon_greedy(Q, state, epsilon)
        for t in itertools.count():
            next_state, reward, term, trunc, _ = env.step(action)
            next_action = epsilon_greedy(Q, next_state, epsilon)
            Q[state][action] += alpha * (reward + gamma * Q[next_state][next_action] - Q[state][action])
            if term or trunc:
                break
            state, action = next_state, next_action
    return Q
