import random
from dataclasses import dataclass

import numpy as np


@dataclass
class Agent:
    q: np.ndarray
    lr: float = 0.1
    discount: float = 0.99
    eps: float = 0.1

    @classmethod
    def for_env(cls, env, *settings):
        return cls(np.zeros((env.observation_space.n, env.action_space.n)), *settings)

    def act(self, state):
        row = self.q[state]
        weights = [self.eps / len(row)] * len(row)
        weights[int(np.argmax(row))] += 1 - self.eps
        return random.choices(range(len(row)), weights=weights)[0]

    def learn(self, state, action, reward, next_state, terminal, next_action=None):
        if terminal:
            ahead = 0.0
        elif next_action is None:
            ahead = self.q[next_state].max()
        else:
            ahead = self.q[next_state, next_action]
        self.q[state, action] += self.lr * (reward + self.discount * ahead - self.q[state, action])
        return self.q[state, action]

    def train(self, env, episodes, on_policy):
        for _ in range(episodes):
            state, _ = env.reset()
            planned = None
            stop = False
            while not stop:
                action = self.act(state) if planned is None else planned
                next_state, reward, terminal, timeout, _ = env.step(action)
                planned = self.act(next_state) if on_policy else None
                self.learn(state, action, reward, next_state, terminal, planned)
                state, stop = next_state, terminal or timeout
        return self.q


def epsilon_greedy(Q, s, epsilon):
    return Agent(Q, eps=epsilon).act(s)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return Agent(Q.copy(), alpha, gamma).learn(s, a, r, s_next, terminated)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Agent(Q.copy(), alpha, gamma).learn(s, a, r, s_next, terminated, a_next)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    agent = Agent(np.zeros((n_states, n_actions)), alpha, gamma)
    for _ in range(passes):
        for transition in transitions:
            agent.learn(*transition)
    return agent.q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return Agent.for_env(env, alpha, gamma, epsilon).train(env, episodes, on_policy=False)


def sarsa(env, episodes, alpha, gamma, epsilon):
    return Agent.for_env(env, alpha, gamma, epsilon).train(env, episodes, on_policy=True)
