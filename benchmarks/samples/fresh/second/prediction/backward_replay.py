from collections import namedtuple

import numpy as np

Transition = namedtuple("Transition", "s a r s_next terminated")


def estimate_model(transitions, n_states, n_actions):
    batch = Transition(*map(np.asarray, zip(*transitions)))
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for s, a in set(zip(batch.s, batch.a)):
        rows = (batch.s == s) & (batch.a == a)
        T[s, a] = (batch.s_next[rows, None] == np.arange(n_states)).mean(axis=0)
        R[s, a] = batch.r[rows].mean()
    return T, R


def sample_average_values(transitions, V, gamma):
    batch = Transition(*map(np.asarray, zip(*transitions)))
    samples = np.where(batch.terminated, batch.r, batch.r + gamma * V[batch.s_next])
    return [samples[batch.s == s].mean() if s in batch.s else V[s] for s in range(len(V))]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    bootstrap = gamma * V[s_next] if not terminated else 0
    return V[s] + alpha * (r + bootstrap - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for _ in range(episodes):
        memory = []
        s, _ = env.reset()
        over = False
        while not over:
            s_next, r, terminated, truncated, _ = env.step(policy[s])
            memory.append(Transition(s, policy[s], r, s_next, terminated))
            s, over = s_next, terminated or truncated
        # learn from the episode and empty the memory
        while memory:
            t = memory.pop()
            V[t.s] = td_update(V, t.s, t.r, t.s_next, t.terminated, alpha, gamma)
    return V
