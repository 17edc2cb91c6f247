import numpy as np
from numpy.random import default_rng


def epsilon_greedy(Q, s, epsilon):
    gen = default_rng()
    if gen.uniform() < epsilon:
        candidates = np.arange(Q.shape[1])
    else:
        # break ties at random, or the agent only ever goes left at the start
        candidates = np.flatnonzero(np.isclose(Q[s], Q[s].max()))
    return gen.choice(candidates)


def _blend(old, target, alpha):
    return (1.0 - alpha) * old + alpha * target


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    future = np.amax(Q[s_next, :])
    return _blend(Q[s, a], r + gamma * future, alpha)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    future = Q[s_next, a_next]
    return _blend(Q[s, a], r + gamma * future, alpha)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    values = np.full((n_states, n_actions), 0.0)
    for sweep in range(1, passes + 1):
        for x, u, r, y, end in transitions:
            values[x, u] = q_learning_update(values, x, u, r, y, end, alpha, gamma)
    return values


def q_learning(env, episodes, alpha, gamma, epsilon):
    values = np.full((env.observation_space.n, env.action_space.n), 0.0)
    x, _ = env.reset()
    finished = 0
    while finished < episodes:
        u = epsilon_greedy(values, x, epsilon)
        y, r, end, cut, _ = env.step(u)
        values[x, u] = q_learning_update(values, x, u, r, y, end, alpha, gamma)
        x = y
        if end or cut:
            finished += 1
            x, _ = env.reset()
    return values


def sarsa(env, episodes, alpha, gamma, epsilon):
    values = np.full((env.observation_space.n, env.action_space.n), 0.0)
    x, _ = env.reset()
    u = epsilon_greedy(values, x, epsilon)
    finished = 0
    while finished < episodes:
        y, r, end, cut, _ = env.step(u)
        v = epsilon_greedy(values, y, epsilon)
        values[x, u] = sarsa_update(values, x, u, r, y, v, end, alpha, gamma)
        x, u = y, v
        if end or cut:
            finished += 1
            x, _ = env.reset()
            u = epsilon_greedy(values, x, epsilon)
    return values
