import numpy as np


def epsilon_greedy(Q, s, epsilon):
    u = np.random.rand()  # one draw is both the coin and the action
    return int(u / epsilon * Q.shape[1]) if u < epsilon else int(Q[s].argmax())


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    Q[s, a] += alpha * (r + gamma * (1 - terminated) * Q[s_next].max() - Q[s, a])
    return np.float32(Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    Q[s, a] += alpha * (r + gamma * (1 - terminated) * Q[s_next, a_next] - Q[s, a])
    return np.float32(Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions), "f4")
    for i in range(passes * len(transitions)):
        q_learning_update(Q, *transitions[i % len(transitions)], alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    np.random.seed(0)
    Q = np.zeros((env.observation_space.n, env.action_space.n), "f4")
    for e in range(episodes):
        s, _ = env.reset(seed=e)
        while True:
            a = epsilon_greedy(Q, s, epsilon)
            s2, r, te, tr, _ = env.step(a)
            q_learning_update(Q, s, a, r, s2, te, alpha, gamma)
            s = s2
            if te or tr:
                break
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    np.random.seed(42)
    Q = np.zeros((env.observation_space.n, env.action_space.n), "f4")
    for e in range(episodes):
        s, _ = env.reset(seed=42)
        a = epsilon_greedy(Q, s, epsilon)
        while True:
            s2, r, te, tr, _ = env.step(a)
            a2 = epsilon_greedy(Q, s2, epsilon)
            sarsa_update(Q, s, a, r, s2, a2, te, alpha, gamma)
            s, a = s2, a2
            if te or tr:
                break
    return Q
