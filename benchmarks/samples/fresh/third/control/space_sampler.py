import numpy as np
import gymnasium as gym
from gymnasium.spaces import Discrete

VERBOSE = True


def epsilon_greedy(Q, s, epsilon):
    mask = np.ones(len(Q[s]), dtype=np.int8)
    if np.random.uniform() >= epsilon:
        mask[Q[s] < Q[s].max()] = 0
    return Discrete(len(mask)).sample(mask=mask)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    td = r - Q[s, a]
    if not terminated:
        td += gamma * np.amax(Q[s_next, :])
    return np.float32(Q[s, a] + alpha * td)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    td = r - Q[s, a]
    if not terminated:
        td += gamma * Q[s_next, a_next]
    return np.float32(Q[s, a] + alpha * td)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions), np.float32)
    for p in range(passes):
        for s, a, r, s_, d in transitions:
            Q[s, a] = q_learning_update(Q, s, a, r, s_, d, alpha, gamma)
    return Q


def behave(env, row, epsilon):
    return env.action_space.sample() if np.random.rand() < epsilon else row.argmax()


def q_learning(env, episodes, alpha, gamma, epsilon):
    np.random.seed(0)
    env.action_space.seed(1)
    Q = np.zeros((env.observation_space.n, env.action_space.n), np.float32)
    for ep in range(episodes):
        s, info = env.reset()
        score, d, tr = 0, False, False
        while not (d or tr):
            a = behave(env, Q[s], epsilon)
            s_, r, d, tr, info = env.step(a)
            Q[s, a] = q_learning_update(Q, s, a, r, s_, d, alpha, gamma)
            score, s = score + r, s_
        if VERBOSE and ep % 200 == 0:
            print(f"[q] episode {ep}: {score}")
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    np.random.seed(0)
    env.action_space.seed(1)
    Q = np.zeros((env.observation_space.n, env.action_space.n), np.float32)
    for ep in range(episodes):
        s, info = env.reset()
        a, d, tr = behave(env, Q[s], epsilon), False, False
        while not (d or tr):
            s_, r, d, tr, info = env.step(a)
            # after the last step no action is taken, so just use the greedy one
            a_ = Q[s_].argmax() if d or tr else behave(env, Q[s_], epsilon)
            Q[s, a] = sarsa_update(Q, s, a, r, s_, a_, d, alpha, gamma)
            s, a = s_, a_
    return Q


print(sarsa(gym.make("FrozenLake-v1"), 3, 0.5, 0.9, 1.0).shape)
