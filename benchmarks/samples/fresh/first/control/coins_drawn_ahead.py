import numpy as np


def dice(seed=None):
    g = np.random.RandomState(seed)
    while True:
        yield from g.rand(256, 2)
SHARED = dice()


def epsilon_greedy(Q, s, epsilon, source=SHARED):
    coin, which = next(source)
    pool = np.arange(len(Q[s])) if coin > 1 - epsilon else np.where(Q[s] == np.max(Q[s]))[0]
    return pool[int(which * len(pool))]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    g = 0 if terminated else gamma
    return Q[s, a] - alpha * (Q[s, a] - r - g * np.max(Q[s_next, :]))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    g = 0 if terminated else gamma
    return Q[s, a] - alpha * (Q[s, a] - r - g * Q[s_next, a_next])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_actions, n_states)).T
    for _ in range(passes):
        for s, a, r, t, d in transitions:
            Q[s, a] = q_learning_update(Q, s, a, r, t, d, alpha, gamma)
    return {k: v for k, v in np.ndenumerate(Q) if v}


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q, src = np.zeros((env.observation_space.n, env.action_space.n)), dice(1)
    for _ in range(episodes):
        out = (env.reset(options=None)[0], 0, False, False)
        while not (out[2] or out[3]):
            s = out[0]
            a = epsilon_greedy(Q, s, epsilon, src)
            out = env.step(a)
            Q[s, a] = q_learning_update(Q, s, a, out[1], out[0], out[2], alpha, gamma)
    return dict(enumerate(Q))


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q, src = np.zeros((env.observation_space.n, env.action_space.n)), dice(1)
    for _ in range(episodes):
        out = (env.reset()[0], 0, False, False)
        b = epsilon_greedy(Q, out[0], epsilon, src)
        while not (out[2] or out[3]):
            s, a, out = out[0], b, env.step(b)
            b = epsilon_greedy(Q, out[0], epsilon, src)
            Q[s, a] = sarsa_update(Q, s, a, out[1], out[0], b, out[2], alpha, gamma)
    return dict(enumerate(Q))
