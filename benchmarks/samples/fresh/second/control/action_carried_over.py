from dataclasses import dataclass

import numpy as np


@dataclass
class Settings:
    alpha: float
    gamma: float

    def blend(self, old, reward, later, terminal):
        if terminal:
            later = 0.0
        return old + self.alpha * (reward + self.gamma * later - old)


def epsilon_greedy(Q, s, epsilon):
    options = [np.argmax(Q[s]), np.random.randint(np.size(Q, 1))]
    return options[int(np.random.rand() < epsilon)]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return Settings(alpha, gamma).blend(Q[s, a], r, max(Q[s_next]), terminated)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Settings(alpha, gamma).blend(Q[s, a], r, Q[s_next, a_next], terminated)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    cfg, Q = Settings(alpha, gamma), np.zeros((n_states, n_actions))
    for _ in range(passes):
        for pos, act, rew, dest, terminal in transitions:
            Q[pos, act] = cfg.blend(Q[pos, act], rew, max(Q[dest]), terminal)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    cfg, Q = Settings(alpha, gamma), np.zeros((env.observation_space.n, env.action_space.n))
    pos, _ = env.reset()
    finished = 0
    while finished < episodes:
        act = epsilon_greedy(Q, pos, epsilon)
        dest, rew, terminal, timeout, _ = env.step(act)
        Q[pos, act] = cfg.blend(Q[pos, act], rew, max(Q[dest]), terminal)
        pos = dest
        if terminal or timeout:
            finished += 1
            pos, _ = env.reset()
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    cfg, Q = Settings(alpha, gamma), np.zeros((env.observation_space.n, env.action_space.n))
    pos, _ = env.reset()
    act = epsilon_greedy(Q, pos, epsilon)
    finished = 0
    while finished < episodes:
        dest, rew, terminal, timeout, _ = env.step(act)
        follow = epsilon_greedy(Q, dest, epsilon)
        Q[pos, act] = cfg.blend(Q[pos, act], rew, Q[dest, follow], terminal)
        pos, act = dest, follow
        if terminal or timeout:
            finished += 1
            pos, _ = env.reset()
    return Q
