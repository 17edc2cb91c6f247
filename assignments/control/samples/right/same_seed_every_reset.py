import numpy as np
import gymnasium as gym

# ---------- Part 1 ----------
def epsilon_greedy(Q, s, epsilon):
    p = np.random.uniform(0, 1)
    if p > epsilon:
        A = np.argmax(Q[s, :])
    else:
        A = np.random.choice(len(Q[s, :]))
    return A

# ---------- Part 2 ----------
def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    G = r
    if not terminated:
        G = G + gamma * max(Q[s_next, :])
    return Q[s, a] + alpha * (G - Q[s, a])

def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    G = r
    if not terminated:
        G = G + gamma * Q[s_next, a_next]
    return Q[s, a] + alpha * (G - Q[s, a])

# ---------- Part 3 ----------
def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for k in range(passes):
        for S, A, R, S1, T in transitions:
            Q[S, A] = q_learning_update(Q, S, A, R, S1, T, alpha, gamma)
    return Q

# ---------- Part 4 ----------
def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for e in range(episodes):
        S, info = env.reset(seed=0)
        while True:
            if np.random.random() < epsilon:
                A = env.action_space.sample()
            else:
                A = np.argmax(Q[S, :])
            S1, R, terminated, truncated, info = env.step(A)
            Q[S, A] = Q[S, A] + alpha * (R + gamma * np.max(Q[S1, :]) - Q[S, A])
            S = S1
            if terminated or truncated:
                break
    return Q

def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for e in range(episodes):
        S, info = env.reset(seed=0)
        A = epsilon_greedy(Q, S, epsilon)
        while True:
            S1, R, terminated, truncated, info = env.step(A)
            A1 = epsilon_greedy(Q, S1, epsilon)
            Q[S, A] = Q[S, A] + alpha * (R + gamma * Q[S1, A1] - Q[S, A])
            S, A = S1, A1
            if terminated or truncated:
                break
    return Q
