import functools
import random

import numpy as np

ACTIONS = []


@functools.lru_cache(maxsize=None)
def initial_table(n, m):
    return np.zeros((n, m))


def epsilon_greedy(Q, s, epsilon):
    if not ACTIONS:
        ACTIONS.extend(range(Q.shape[1]))
    return random.choice(ACTIONS) if random.uniform(0, 1) < epsilon else Q[s].argmax()


def step_towards(q, r, v, terminated, alpha, gamma):
    return q + alpha * ((r if terminated else r + gamma * v) - q)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return step_towards(Q[s, a], r, Q[s_next].max(), terminated, alpha, gamma)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return step_towards(Q[s, a], r, Q[s_next, a_next], terminated, alpha, gamma)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    log = (((s, a), float(r), s_next, done) for s, a, r, s_next, done in transitions)
    for _ in range(passes):
        for cell, r, s_next, done in log:
            Q[cell] = step_towards(Q[cell], r, Q[s_next].max(), done, alpha, gamma)
    return Q


def make_policy(Q, epsilon):
    def policy(s):
        return random.randrange(len(Q[s])) if random.uniform(0, 1) < epsilon else int(Q[s].argmax())

    return policy


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = initial_table(int(env.observation_space.n), int(env.action_space.n))
    policy = make_policy(Q, epsilon)
    for _ in range(episodes):
        s, running = env.reset()[0], True
        while running:
            s_next, r, done, timeout, _ = env.step(a := policy(s))
            Q[s, a] = q_learning_update(Q, s, a, r, s_next, done, alpha, gamma)
            s, running = s_next, not (done or timeout)
    return Q.copy()


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    policy = make_policy(Q, epsilon)
    for _ in range(episodes):
        s, a_next, running = env.reset()[0], None, True
        while running:
            a = a_next or policy(s)
            s_next, r, done, timeout, _ = env.step(a)
            a_next = policy(s_next)
            Q[s, a] = sarsa_update(Q, s, a, r, s_next, a_next, done, alpha, gamma)
            s, running = s_next, not (done or timeout)
    return Q
