import random
from collections import defaultdict

dice = random.SystemRandom()


def epsilon_greedy(Q, s, epsilon):
    row = list(Q[s])
    top = max(row)
    weights = [epsilon / len(row) + (1 - epsilon) * (q == top) / row.count(top) for q in row]
    return dice.choices(range(len(row)), weights)[0]


def blend(old, new, share):
    return (1 - share) * old + share * new


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return blend(Q[s][a], r if terminated else max(r + gamma * q for q in Q[s_next]), alpha)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return blend(Q[s][a], r if terminated else r + gamma * Q[s_next][a_next], alpha)


def blank(m):
    return defaultdict(lambda: [0.0] * m)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = blank(n_actions)
    for t in transitions * passes:
        Q[t[0]][t[1]] = q_learning_update(Q, *t, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = blank(env.action_space.n)
    for _ in range(episodes):
        (s, _), ends = env.reset(), []
        while True not in ends:
            a = epsilon_greedy(Q, s, epsilon)
            t, r, *ends, _ = env.step(a)
            Q[s][a] = q_learning_update(Q, s, a, r, t, ends[0], alpha, gamma)
            s = t
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = blank(env.action_space.n)
    for _ in range(episodes):
        (s, _), ends = env.reset(), []
        a = epsilon_greedy(Q, s, epsilon)
        while True not in ends:
            t, r, *ends, _ = env.step(a)
            b = epsilon_greedy(Q, t, epsilon)
            Q[s][a] = sarsa_update(Q, s, a, r, t, b, ends[0], alpha, gamma)
            s, a = t, b
    return Q
