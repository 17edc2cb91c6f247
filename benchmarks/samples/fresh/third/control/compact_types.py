import numpy as np

RECORD = np.dtype([("s", "u1"), ("a", "u2"), ("r", "f8"), ("t", "u1"), ("end", "?")])
gen = np.random.default_rng(11)


def epsilon_greedy(Q, s, epsilon):
    row = np.asarray(Q[s], dtype=np.float16)
    return gen.integers(row.size) if gen.random() < epsilon else row.argmax()


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    terms = np.array([r, 0.0 if terminated else gamma * Q[s_next].max()])
    return Q[s, a] + alpha * (terms.sum() - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    terms = np.array([r, 0])
    if not terminated:
        terms[1] = gamma * Q[s_next, a_next]
    return Q[s, a] + alpha * (terms.sum() - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    log = np.zeros(len(transitions), RECORD)
    for name, column in zip(RECORD.names, zip(*transitions)):
        log[name] = np.array(column)
    Q = np.zeros((n_states, n_actions))
    for s, a, r, t, end in np.tile(log, passes).tolist():
        Q[s, a] = q_learning_update(Q, s, a, r, t, end, alpha, gamma)
    return Q


def _draw(row, epsilon):
    return int(gen.integers(row.size) if gen.random() < epsilon else row.argmax())


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        t, end, late = env.reset()[0], False, False
        while not (end or late):
            s, a = t, _draw(Q[t], epsilon)
            t, r, end, late, _ = env.step(a)
            Q[s, a] = q_learning_update(Q, s, a, r, t, end, alpha, gamma)
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, end, late = env.reset()[0], False, False
        a = _draw(Q[s], epsilon)
        while not (end or late):
            t, r, end, late, _ = env.step(a)
            if late:  # out of time, so we stay where we are
                t = s
            b = _draw(Q[t], epsilon)
            Q[s, a] += alpha * (r + gamma * Q[t, b] * (not end) - Q[s, a])
            s, a = t, b
    return Q
