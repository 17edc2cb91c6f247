from __future__ import annotations

import gymnasium as gym
import numpy as np

DTYPE = np.float32
rng = np.random.default_rng()


def epsilon_greedy(Q: np.ndarray, s: int, epsilon: float) -> int:
    row = np.asarray(Q[s], dtype=DTYPE)
    explore = rng.random() < epsilon
    return int(rng.integers(row.size) if explore else row.argmax())


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma) -> float:
    Q = np.asarray(Q, dtype=DTYPE)
    mask = DTYPE(1 - int(terminated))
    return DTYPE(Q[s, a] + alpha * (r + gamma * mask * Q[s_next].max() - Q[s, a]))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma) -> float:
    Q = np.asarray(Q, dtype=DTYPE)
    mask = DTYPE(1 - int(terminated))
    return DTYPE(Q[s, a] + alpha * (r + gamma * mask * Q[s_next, a_next] - Q[s, a]))


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes) -> np.ndarray:
    q = np.zeros([n_states, n_actions], dtype=DTYPE)
    data = np.array(transitions, dtype=DTYPE)
    for _ in range(passes):
        for s, a, r, s2, end in data:
            q[int(s), int(a)] = q_learning_update(q, int(s), int(a), r, int(s2), end, alpha, gamma)
    return q


def q_learning(env: gym.Env, episodes: int, alpha: float, gamma: float, epsilon: float) -> np.ndarray:
    q = np.zeros([env.observation_space.n, env.action_space.n], dtype=DTYPE)
    for _ in range(episodes):
        obs, _info = env.reset()
        running = True
        while running:
            act = epsilon_greedy(q, obs, epsilon)
            obs2, rew, term, trunc, _info = env.step(act)
            q[obs, act] = q_learning_update(q, obs, act, rew, obs2, term, alpha, gamma)
            obs, running = obs2, not (term or trunc)
    return q


def sarsa(env: gym.Env, episodes: int, alpha: float, gamma: float, epsilon: float) -> np.ndarray:
    q = np.zeros([env.observation_space.n, env.action_space.n], dtype=DTYPE)
    for _ in range(episodes):
        obs, _info = env.reset()
        act = epsilon_greedy(q, obs, epsilon)
        running = True
        while running:
            obs2, rew, term, trunc, _info = env.step(act)
            act2 = epsilon_greedy(q, obs2, epsilon)
            q[obs, act] = sarsa_update(q, obs, act, rew, obs2, act2, term, alpha, gamma)
            obs, act, running = obs2, act2, not (term or trunc)
    return q
