import numpy as np


def new_table(env):
    return np.zeros(shape=(env.observation_space.n, env.action_space.n))


def epsilon_greedy(Q, s, epsilon):
    """Sample from the epsilon-greedy distribution."""
    p = np.full(len(Q[s]), epsilon / len(Q[s]))
    p[np.argmax(Q[s])] += 1.0 - epsilon
    return np.random.choice(len(p), p=p)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    """Off-policy TD update."""
    delta = r - Q[s, a]
    if not terminated:
        delta += gamma * Q[s_next].max()
    return Q[s, a] + alpha * delta


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    """On-policy TD update."""
    delta = r - Q[s, a]
    if not terminated:
        delta += gamma * Q[s_next, a_next]
    return Q[s, a] + alpha * delta


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    """Replay a log."""
    Q = np.zeros(shape=(n_states, n_actions))
    for _ in range(passes):
        for S, A, R, S1, terminated in transitions:
            Q[S, A] = q_learning_update(Q, S, A, R, S1, terminated, alpha, gamma)
            if terminated:
                break
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    """Sutton and Barto, section 6.5."""
    Q = new_table(env)
    for _ in range(episodes):
        S, _ = env.reset()
        while True:
            A = epsilon_greedy(Q, S, epsilon)
            S1, R, terminated, truncated, _ = env.step(A)
            Q[S, A] = q_learning_update(Q, S, A, R, S1, terminated, alpha, gamma)
            if terminated or truncated:
                break
            S = S1
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    """Sutton and Barto, section 6.4."""
    Q = new_table(env)
    for _ in range(episodes):
        S, _ = env.reset()
        A = epsilon_greedy(Q, S, epsilon)
        while True:
            S1, R, terminated, truncated, _ = env.step(A)
            if terminated or truncated:
                Q[S, A] += alpha * (R - Q[S, A])
                break
            A1 = epsilon_greedy(Q, S1, epsilon)
            Q[S, A] = sarsa_update(Q, S, A, R, S1, A1, False, alpha, gamma)
            S, A = S1, A1
    return Q
