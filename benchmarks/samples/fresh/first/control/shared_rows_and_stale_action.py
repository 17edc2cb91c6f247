import numpy as np


def epsilon_greedy(Q, s, epsilon):
    if np.random.random_sample() >= epsilon:
        return np.argsort(Q[s])[-1]
    return np.random.permutation(len(Q[s]))[0]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return sarsa_update(Q, s, a, r, s_next, np.argmax(Q[s_next]), terminated, alpha, gamma)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    old, nxt = Q[s][a], Q[s_next][a_next]
    return old + alpha * (r - old) if terminated else old + alpha * (r + gamma * nxt - old)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = [[0.0] * n_actions] * n_states
    for _ in range(passes):
        for s, a, r, ss, end in transitions:
            Q[s][a] = q_learning_update(Q, s, a, r, ss, end, alpha, gamma)
    return Q


def start(env):
    return np.zeros((env.observation_space.n, env.action_space.n))


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = start(env)
    for _ in range(episodes):
        s, _ = env.reset()
        end = limit = False
        while not (end or limit):
            a = epsilon_greedy(Q, s, epsilon)
            ss, r, end, limit, _ = env.step(a)
            Q[s, a] = q_learning_update(Q, s, a, r, ss, end, alpha, gamma)
            s = ss
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = start(env)
    for _ in range(episodes):
        s, _ = env.reset()
        a = aa = epsilon_greedy(Q, s, epsilon)
        end = limit = False
        while not (end or limit):
            ss, r, end, limit, _ = env.step(a)
            if not (end or limit):
                aa = epsilon_greedy(Q, ss, epsilon)
            Q[s, a] = sarsa_update(Q, s, a, r, ss, aa, end, alpha, gamma)
            s, a = ss, aa
    return Q
