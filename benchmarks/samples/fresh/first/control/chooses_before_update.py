import numpy as np
gen = np.random.default_rng()


def epsilon_greedy(Q, s, epsilon):
    return int(gen.integers(Q.shape[1]) if gen.random() < epsilon else Q[s].argmax())


def toward(q, y, alpha):
    return q + alpha * (y - q)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return toward(Q[s, a], r + (not terminated) * gamma * Q[s_next].max(), alpha)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return toward(Q[s, a], r + (not terminated) * gamma * Q[s_next, a_next], alpha)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    while passes:
        passes -= 1
        for s, a, *more in transitions:
            Q[s, a] = q_learning_update(Q, s, a, *more, alpha, gamma)
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon, off_policy=False):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        a = epsilon_greedy(Q, s, epsilon)
        while True:
            s1, r, term, trunc, _ = env.step(a)
            a1 = epsilon_greedy(Q, s1, epsilon)
            Q[s, a] = sarsa_update(Q, s, a, r, s1, Q[s1].argmax() if off_policy else a1, term, alpha, gamma)
            if term or trunc:
                break
            s, a = s1, a1
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return sarsa(env, episodes, alpha, gamma, epsilon, off_policy=True)
