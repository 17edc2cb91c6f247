"""The two algorithms differ only in the target, so they share one loop."""
import numpy as np

_rng = np.random.default_rng()


def epsilon_greedy(Q, s, epsilon):
    pool = np.arange(Q.shape[1])
    if _rng.random() >= epsilon:
        pool = pool[Q[s] == Q[s].max()]
    return pool[_rng.integers(pool.size)].item()


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return Q[s, a] + alpha * (r + (1.0 - terminated) * gamma * Q[s_next].max() - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Q[s, a] + alpha * (r + (1.0 - terminated) * gamma * Q[s_next, a_next] - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for s, a, *outcome in passes * list(transitions):
        Q[s, a] = q_learning_update(Q, s, a, *outcome, alpha, gamma)
    return Q


def td_control(method, env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        x, _ = env.reset()
        u = epsilon_greedy(Q, x, epsilon)
        while True:
            y, r, terminated, truncated, _ = env.step(u)
            v = epsilon_greedy(Q, y, epsilon)
            if method == "sarsa":
                Q[x, u] = sarsa_update(Q, x, u, r, y, v, terminated, alpha, gamma)
            else:
                Q[x, u] = q_learning_update(Q, x, u, r, y, terminated, alpha, gamma)
            if terminated or truncated:
                break
            x, u = y, v
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return td_control("q", env, episodes, alpha, gamma, epsilon)


def sarsa(env, episodes, alpha, gamma, epsilon):
    return td_control("sarsa", env, episodes, alpha, gamma, epsilon)
