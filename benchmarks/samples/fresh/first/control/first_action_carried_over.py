import random
import numpy as np


def epsilon_greedy(Q, s, epsilon):
    options = (np.argmax(Q[s]), random.randint(0, len(Q[s]) - 1))
    return options[random.random() < float(epsilon)]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    delta = r - Q[s, a] + (0 if terminated else gamma * Q[s_next].max())
    return Q[s, a] + alpha * delta


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    delta = r - Q[s, a] + (0 if terminated else gamma * Q[s_next, a_next])
    return Q[s, a] + alpha * delta


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    q = np.zeros((n_states, n_actions), float)
    for n in range(passes):
        for (st, ac, rw, nx, tm) in transitions:
            q[st, ac] = q_learning_update(q, st, ac, rw, nx, tm, alpha, gamma)
    return q


def q_learning(env, episodes, alpha, gamma, epsilon):
    q = np.zeros((env.observation_space.n, env.action_space.n), float)
    st, n = env.reset()[0], 0
    while n < episodes:
        ac = epsilon_greedy(q, st, epsilon)
        nx, rw, tm, tc, _ = env.step(ac)
        q[st, ac] = q_learning_update(q, st, ac, rw, nx, tm, alpha, gamma)
        st = nx
        if tm or tc:
            st, n = env.reset()[0], n + 1
    return q


def sarsa(env, episodes, alpha, gamma, epsilon):
    q = np.zeros((env.observation_space.n, env.action_space.n), float)
    st, n = env.reset()[0], 0
    ac = epsilon_greedy(q, st, epsilon)
    while n < episodes:
        nx, rw, tm, tc, _ = env.step(ac)
        na = epsilon_greedy(q, nx, epsilon)
        q[st, ac] = sarsa_update(q, st, ac, rw, nx, na, tm, alpha, gamma)
        st, ac = nx, na
        if tm or tc:
            st, n = env.reset()[0], n + 1
    return q
