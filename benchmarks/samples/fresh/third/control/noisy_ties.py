"""TD control. All randomness comes from one module-level generator."""

import numpy as np

rng = np.random.default_rng()
STEP_LIMIT = 1_000


def epsilon_greedy(Q: np.ndarray, s: int, epsilon: float) -> int:
    n_actions = Q.shape[1]
    if rng.random() < epsilon:
        return int(rng.integers(n_actions))
    jitter = 1e-6 * rng.standard_normal(n_actions)
    return int(np.argmax(Q[s] + jitter))


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma) -> float:
    Q[s, a] += alpha * (r - Q[s, a])
    if not terminated:
        Q[s, a] += alpha * gamma * Q[s_next].max()
    return float(Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma) -> float:
    continuation = 0.0 if terminated else gamma
    return float(Q[s, a] + alpha * (r + continuation * Q[s_next, a_next] - Q[s, a]))


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes) -> np.ndarray:
    Q = np.zeros((n_states, n_actions))
    dataset = list(dict.fromkeys(transitions))  # keeps the order
    for _ in range(passes):
        for s, a, r, s_next, terminated in dataset:
            target = r if terminated else r + gamma * Q[s_next].max()
            Q[s, a] += alpha * (target - Q[s, a])
    return Q


def _sample(values: np.ndarray, epsilon: float) -> int:
    pool = np.arange(values.size)
    if rng.random() >= epsilon:
        pool = pool[values == values.max()]
    return int(pool[rng.integers(pool.size)])


def q_learning(env, episodes, alpha, gamma, epsilon) -> np.ndarray:
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        while True:
            a = _sample(Q[s], epsilon)
            s_next, r, terminated, truncated, _ = env.step(a)
            target = r if terminated else r + gamma * Q[s_next].max()
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s_next
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon) -> np.ndarray:
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        a = _sample(Q[s], epsilon)
        for _ in range(STEP_LIMIT):
            s_next, r, terminated, truncated, _ = env.step(a)
            a_next = _sample(Q[s_next], epsilon)
            Q[s, a] = sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma)
            if terminated or truncated:
                break
            s, a = s_next, a_next
    return Q
