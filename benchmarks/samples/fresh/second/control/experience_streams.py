"""Acting is a generator, learning is a for loop over it. Generators are lazy, so each
action is chosen from the table as the learner left it."""
import random

import numpy as np


def epsilon_greedy(Q, s, epsilon):
    weights = [epsilon / len(Q[s])] * len(Q[s])
    weights[int(np.argmax(Q[s]))] += 1 - epsilon
    [action] = random.choices(range(len(weights)), weights)
    return action


def _towards(old, target, alpha):
    return old + alpha * (target - old)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return _towards(Q[s, a], r if terminated else r + gamma * Q[s_next].max(), alpha)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return _towards(Q[s, a], r if terminated else r + gamma * Q[s_next, a_next], alpha)


def _consume(Q, stream, rule, alpha, gamma):
    for s, a, *rest in stream:
        Q[s, a] = rule(Q, s, a, *rest, alpha, gamma)
    return {index: value for index, value in np.ndenumerate(Q) if value}


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    stream = (t for _ in range(passes) for t in transitions)
    return _consume(np.zeros((n_states, n_actions)), stream, q_learning_update, alpha, gamma)


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))

    def stream():
        for _ in range(episodes):
            s, ends = env.reset()[0], [False]
            while not any(ends):
                a = epsilon_greedy(Q, s, epsilon)
                s_next, r, *ends, _ = env.step(a)
                yield s, a, r, s_next, ends[0]
                s = s_next

    return _consume(Q, stream(), q_learning_update, alpha, gamma)


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))

    def stream():
        for _ in range(episodes):
            s, ends = env.reset()[0], [False]
            a = epsilon_greedy(Q, s, epsilon)
            while not any(ends):
                s_next, r, *ends, _ = env.step(a)
                a_next = epsilon_greedy(Q, s_next, epsilon)
                yield s, a, r, s_next, a_next, ends[0]
                s, a = s_next, a_next

    return _consume(Q, stream(), sarsa_update, alpha, gamma)
