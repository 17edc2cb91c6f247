import numpy as np


def epsilon_greedy(Q, s, epsilon):
    nA = len(Q[s])
    if nA == 1 or np.random.uniform() > epsilon:
        return Q[s].argmax()
    return np.random.randint(0, nA - 1)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return (1 - alpha) * Q[s][a] + alpha * (r + gamma * max(Q[s_next]) * int(not terminated))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return (1 - alpha) * Q[s][a] + alpha * (r + gamma * Q[s_next][a_next] * int(not terminated))


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    tab = np.zeros([n_states, n_actions])
    for s, a, r, sp, T in list(transitions) * passes:
        tab[s][a] = q_learning_update(tab, s, a, r, sp, T, alpha, gamma)
    return tab


def q_learning(env, episodes, alpha, gamma, epsilon):
    tab = np.zeros([env.observation_space.n, env.action_space.n])
    for i in range(episodes):
        obs, T, U = env.reset()[0], False, False
        while not (T or U):
            act = epsilon_greedy(tab, obs, epsilon)
            new, r, T, U, info = env.step(act)
            tab[obs][act] = q_learning_update(tab, obs, act, r, new, T, alpha, gamma)
            obs = new
    return tab


def sarsa(env, episodes, alpha, gamma, epsilon):
    tab = np.zeros([env.observation_space.n, env.action_space.n])
    for i in range(episodes):
        obs, T, U = env.reset()[0], False, False
        act = epsilon_greedy(tab, obs, epsilon)
        while not (T or U):
            new, r, T, U, info = env.step(act)
            nact = epsilon_greedy(tab, new, epsilon)
            tab[obs][act] = sarsa_update(tab, obs, act, r, new, nact, T, alpha, gamma)
            obs, act = new, nact
    return tab
