import numpy as np


def epsilon_greedy(Q, s, epsilon):
    """Leave the best action with chance eps*(m-1)/m, for any one of the others."""
    rng = np.random.default_rng()
    m = Q.shape[1]
    best = int(np.argmax(Q[s]))
    if rng.random() < epsilon * (m - 1) / m:
        return (best + int(rng.integers(1, m))) % m
    return best


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    future = np.where(terminated, 0.0, Q.max(axis=1)[s_next])
    return float(Q[s, a] + alpha * (r + gamma * future - Q[s, a]))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    future = 0.0 if terminated else Q[s_next, a_next]
    return float(Q[s, a] + alpha * (r + gamma * future - Q[s, a]))


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions), order="F")
    for _ in range(passes):
        for s, a, *rest in transitions:
            Q[s, a] = q_learning_update(Q, s, a, *rest, alpha, gamma)
    return Q.tolist()


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    played = 0
    s = env.reset()[0]
    while played != episodes:
        a = epsilon_greedy(Q, s, epsilon)
        s_next, r, terminated, truncated, _ = env.step(a)
        Q[s, a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
        played += bool(terminated or truncated)
        s = env.reset()[0] if terminated or truncated else s_next
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    """Each step's update waits until the following action has been chosen."""
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s = env.reset()[0]
        pending, terminated, truncated = None, False, False
        while True:
            a = epsilon_greedy(Q, s, epsilon)
            if pending is not None:
                Q[pending[:2]] = sarsa_update(Q, *pending, s, a, terminated, alpha, gamma)
            if terminated or truncated:
                break
            s_next, r, terminated, truncated, _ = env.step(a)
            pending, s = (s, a, r), s_next
    return Q
