"""Tabular agents with the start / step / end interface."""
from abc import ABC, abstractmethod

import numpy as np


def epsilon_greedy(Q, s, epsilon):
    if np.random.binomial(1, epsilon):
        return int(np.random.choice(Q.shape[1]))
    return int(np.argmax(Q[s]))


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    target = r
    if not terminated:
        target = target + gamma * np.max(Q[s_next, :])
    Q[s, a] += alpha * (target - Q[s, a])
    return Q[s, a]


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    target = r
    if not terminated:
        target = target + gamma * Q[s_next, a_next]
    Q[s, a] += alpha * (target - Q[s, a])
    return Q[s, a]


class Agent(ABC):
    def __init__(self, env, alpha, gamma, epsilon):
        self.env, self.rates, self.epsilon = env, (alpha, gamma), epsilon
        self.Q = np.zeros((env.observation_space.n, env.action_space.n), dtype=np.float32)

    def act(self, state):
        return epsilon_greedy(self.Q, state, self.epsilon)

    @abstractmethod
    def step(self, state, action, reward, new_state, terminated):
        """Learn from a step and return the next action."""

    def fit(self, episodes):
        for _ in range(episodes):
            state, _ = self.env.reset()
            action = self.act(state)
            terminated = truncated = False
            while not (terminated or truncated):
                new_state, reward, terminated, truncated, _ = self.env.step(action)
                action = self.step(state, action, reward, new_state, terminated)
                state = new_state
        return self


class QAgent(Agent):
    def step(self, state, action, reward, new_state, terminated):
        q_learning_update(self.Q, state, action, reward, new_state, terminated, *self.rates)
        return self.act(new_state)


class SarsaAgent(Agent):
    def step(self, state, action, reward, new_state, terminated):
        upcoming = self.act(new_state)
        sarsa_update(self.Q, state, action, reward, new_state, upcoming, terminated, *self.rates)
        return upcoming


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions), dtype=np.float32)
    for _ in range(passes):
        for transition in transitions:
            q_learning_update(Q, *transition, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return QAgent(env, alpha, gamma, epsilon).fit(episodes).Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    return SarsaAgent(env, alpha, gamma, epsilon).fit(episodes).Q
