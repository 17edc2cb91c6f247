import numpy as np


def epsilon_greedy(Q, s, epsilon):
    order = np.random.permutation(len(Q[s]))
    if np.random.random_sample() < epsilon:
        return order[0]
    return order[np.argmax(Q[s][order])]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    """Updates Q in place and hands back the new entry."""
    if not terminated:
        r += gamma * Q[s_next].max()
    Q[s, a] *= 1 - alpha
    Q[s, a] += alpha * r
    return Q[s, a]


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    """Updates Q in place and hands back the new entry."""
    if terminated:
        gamma = 0
    Q[s, a] += alpha * (r + gamma * Q[s_next, a_next] - Q[s, a])
    return Q[s, a]


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    transitions *= passes
    while transitions:
        q_learning_update(Q, *transitions.pop(0), alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    while episodes:
        episodes -= 1
        here, _ = env.reset()
        flags = [False, False]
        while not any(flags):
            choice = epsilon_greedy(Q, here, epsilon)
            there, reward, *flags, _ = env.step(choice)
            q_learning_update(Q, here, choice, reward, there, flags[0], alpha, gamma)
            here = there
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    while episodes:
        episodes -= 1
        here, _ = env.reset()
        choice = epsilon_greedy(Q, here, epsilon)
        flags = [False, False]
        while not any(flags):
            there, reward, *flags, _ = env.step(choice)
            follow = epsilon_greedy(Q, there, epsilon)
            sarsa_update(Q, here, choice, reward, there, follow, flags[0], alpha, gamma)
            here, choice = there, follow
    return Q
