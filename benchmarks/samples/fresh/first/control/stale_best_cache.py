import numpy as np


def epsilon_greedy(Q, s, epsilon):
    p = np.full(Q.shape[1], epsilon / Q.shape[1])
    p[np.argmax(Q[s])] += 1 - epsilon
    return np.random.choice(p.size, p=p)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    v = 0.0 if terminated else Q[s_next].max()
    return Q[s, a] + alpha * (r + gamma * v - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    v = 0.0 if terminated else Q[s_next, a_next]
    return Q[s, a] + alpha * (r + gamma * v - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros(shape=(n_states, n_actions))
    for sample in (t for _ in range(passes) for t in transitions):
        Q[sample[:2]] = q_learning_update(Q, *sample, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros(shape=(env.observation_space.n, env.action_space.n))
    V = Q.max(axis=1)
    for _ in range(episodes):
        x, finished = env.reset()[0], False
        while not finished:
            u = epsilon_greedy(Q, x, epsilon)
            y, r, f1, f2, _ = env.step(u)
            Q[x, u] += alpha * (r + gamma * V[y] - Q[x, u])
            V[x] = max(V[x], Q[x, u])
            x, finished = y, f1 or f2
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros(shape=(env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        x, finished = env.reset()[0], False
        u = epsilon_greedy(Q, x, epsilon)
        while not finished:
            y, r, f1, f2, _ = env.step(u)
            w = epsilon_greedy(Q, y, epsilon)
            Q[x, u] = sarsa_update(Q, x, u, r, y, w, f1, alpha, gamma)
            x, u, finished = y, w, f1 or f2
    return Q
