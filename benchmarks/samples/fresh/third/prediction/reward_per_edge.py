"""
Assignment 2: prediction
Model-based, sample-based and TD(0).
"""
import numpy as np


def estimate_model(transitions, n_states, n_actions):
    # Step 1: count, and note R(s, a, s')
    T = np.zeros((n_states, n_actions, n_states))
    edge_reward = np.zeros_like(T)
    for (state, action, reward, new_state, _) in transitions:
        T[state, action, new_state] += 1
        edge_reward[state, action, new_state] = reward

    # Step 2: normalise
    for state in range(n_states):
        for action in range(n_actions):
            if T[state, action].sum() > 0:
                T[state, action] /= T[state, action].sum()

    # Step 3: expected reward
    return T, (T * edge_reward).sum(axis=2)


def sample_average_values(transitions, V, gamma):
    new_V = V.copy()
    for state in range(len(V)):
        samples = {r + (0 if done else gamma * V[nxt]) for (s, _, r, nxt, done) in transitions if s == state}
        if samples:
            new_V[state] = sum(samples) / len(samples)
    return new_V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    error = r - V[s]
    if not terminated:
        error += gamma * V[s_next]
    # guard against blow-ups
    return V[s] + alpha * np.clip(error, -1e3, 1e3)


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for _ in range(episodes):
        state, _ = env.reset()
        finished = False
        while not finished:
            new_state, reward, terminated, truncated, _ = env.step(policy[state])
            target = reward + gamma * V[new_state]
            if target != 0:  # otherwise there is nothing to learn from yet
                V[state] += alpha * (target - V[state])
            state = new_state
            finished = terminated or truncated
    return V
