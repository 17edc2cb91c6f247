import numpy as np


def epsilon_greedy(Q, s, epsilon, rng=None):
    rng = rng or np.random.default_rng()
    if rng.random() < epsilon:
        return int(np.argsort(Q[s])[-1])
    return int(rng.integers(0, len(Q[s])))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    error = r - Q[s, a]
    if not terminated:
        error += gamma * Q[s_next, a_next]
    return float(Q[s, a] + alpha * error)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    # Q-learning is SARSA with the greedy next action
    return sarsa_update(Q, s, a, r, s_next, Q[s_next].argmax(), terminated, alpha, gamma)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros(shape=(n_states, n_actions))
    for _ in range(passes):
        for s, a, *rest in transitions:
            Q[s, a] = q_learning_update(Q, s, a, *rest, alpha=alpha, gamma=gamma)
    return Q.tolist()


def play(env, Q, epsilon):
    """Yield the transitions of one episode, acting on Q as it changes."""
    s, _ = env.reset()
    while True:
        a = epsilon_greedy(Q, s, epsilon, env.np_random)
        s_next, r, terminated, truncated, _ = env.step(a)
        yield s, a, r, s_next, terminated
        if terminated or truncated:
            return
        s = s_next


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros(shape=(env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        for step in play(env, Q, epsilon):
            Q[step[:2]] = q_learning_update(Q, *step, alpha, gamma)
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros(shape=(env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        a = epsilon_greedy(Q, s, epsilon, env.np_random)
        while True:
            s_next, r, terminated, truncated, _ = env.step(a)
            if terminated:
                Q[s, a] += alpha * (r - Q[s, a])
                break
            a_next = epsilon_greedy(Q, s_next, epsilon, env.np_random)
            Q[s, a] = sarsa_update(Q, s, a, r, s_next, a_next, False, alpha, gamma)
            if truncated:
                break
            s, a = s_next, a_next
    return Q
