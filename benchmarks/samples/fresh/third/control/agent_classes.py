"""Tabular agents that share one driver loop."""
from abc import ABC, abstractmethod

import numpy as np

_RNG = np.random.Generator(np.random.Philox(2024))


def epsilon_greedy(Q, s, epsilon):
    order = _RNG.permutation(len(Q[s]))
    explore = _RNG.binomial(1, epsilon)
    return order[0 if explore else np.argmax(Q[s][order])]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return sarsa_update(Q, s, a, r, s_next, Q[s_next].argmax(), terminated, alpha, gamma)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    Q[s, a] += alpha * (r + (0 if terminated else gamma * Q[s_next, a_next]) - Q[s, a])
    return Q[s, a]


class Agent(ABC):
    def __init__(self, n, m, alpha, gamma, epsilon=0.0):
        self.Q = np.zeros((n, m))
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon

    def act(self, s):
        return int(epsilon_greedy(self.Q, s, self.epsilon))

    @abstractmethod
    def observe(self, s, a, r, s_next, terminated):
        """Learn from one step and return the action to take next."""

    def train(self, env, episodes):
        for _ in range(episodes):
            s, _ = env.reset()
            a = self.act(s)
            while True:
                s_next, r, terminated, truncated, _ = env.step(a)
                s, a = s_next, self.observe(s, a, r, s_next, terminated)
                if terminated or truncated:
                    break
        return self.Q


class OffPolicy(Agent):
    def observe(self, s, a, r, s_next, terminated):
        q_learning_update(self.Q, s, a, r, s_next, terminated, self.alpha, self.gamma)
        return self.act(s_next)


class OnPolicy(Agent):
    def observe(self, s, a, r, s_next, terminated):
        a_next = self.act(s_next)
        sarsa_update(self.Q, s, a, r, s_next, a_next, terminated, self.alpha, self.gamma)
        return a_next


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    agent = OffPolicy(n_states, n_actions, alpha, gamma)
    for _ in range(passes):
        for transition in transitions:
            agent.observe(*transition)
    return agent.Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return OffPolicy(env.observation_space.n, env.action_space.n, alpha, gamma, epsilon).train(env, episodes)


def sarsa(env, episodes, alpha, gamma, epsilon):
    return OnPolicy(env.observation_space.n, env.action_space.n, alpha, gamma, epsilon).train(env, episodes)
