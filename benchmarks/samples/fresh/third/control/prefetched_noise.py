import numpy as np
from functools import partial


def _stream():
    state = np.random.RandomState()
    while True:
        yield from state.random_sample(4096)


uniform = partial(next, _stream())


def epsilon_greedy(Q, s, epsilon):
    m = len(Q[s])
    chances = np.full(m, epsilon / m)
    chances[np.argmax(Q[s])] += 1 - epsilon
    return min(m - 1, int(np.searchsorted(chances.cumsum(), uniform(), side="right")))


def _moved(q, r, v_next, terminated, alpha, gamma):
    return np.dot([1 - alpha, alpha, 0 if terminated else alpha * gamma], [q, r, v_next])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return _moved(Q[s, a], r, max(Q[s_next]), terminated, alpha, gamma)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return _moved(Q[s, a], r, Q[s_next, a_next], terminated, alpha, gamma)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    by_action = np.zeros((n_actions, n_states))
    best = np.zeros(n_states)
    for s, a, r, s_next, terminated in (t for _ in range(passes) for t in transitions):
        by_action[a, s] = _moved(by_action[a, s], r, best[s_next], terminated, alpha, gamma)
        best[s] = by_action[:, s].max()
    return by_action.T


def _control(env, episodes, alpha, gamma, epsilon, *, on_policy):
    Q = np.zeros([space.n for space in (env.observation_space, env.action_space)])
    for _ in range(episodes):
        s, promised, over = env.reset()[0], None, False
        while not over:
            a = epsilon_greedy(Q, s, epsilon) if promised is None else promised
            s_next, r, terminated, truncated, _ = env.step(a)
            if on_policy:
                promised = epsilon_greedy(Q, s_next, epsilon)
            Q[s, a] = _moved(Q[s, a], r, np.max(Q[s_next, promised]), terminated, alpha, gamma)
            s, over = s_next, terminated or truncated
    return Q


q_learning = partial(_control, on_policy=False)
sarsa = partial(_control, on_policy=True)
