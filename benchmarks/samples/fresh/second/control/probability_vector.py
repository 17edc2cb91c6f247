import numpy as np


def action_probabilities(row, epsilon):
    best = row == row.max()
    return epsilon / row.size + (1 - epsilon) * best / best.sum()


def epsilon_greedy(Q, s, epsilon):
    return np.random.default_rng().multinomial(1, action_probabilities(Q[s], epsilon)).argmax()


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    discount = 0.0 if terminated else gamma
    return (1 - alpha) * Q[s, a] + alpha * (r + discount * Q[s_next, a_next])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    """SARSA with the greedy action as a'."""
    return sarsa_update(Q, s, a, r, s_next, Q[s_next].argmax(), terminated, alpha, gamma)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for t in transitions * passes:
        Q[t[:2]] = q_learning_update(Q, *t, alpha, gamma)
    return Q


def _train(env, episodes, alpha, gamma, epsilon, on_policy):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        s, _ = env.reset()
        promised, over = None, False
        while not over:
            a = epsilon_greedy(Q, s, epsilon) if promised is None else promised
            t, r, terminated, truncated, _ = env.step(a)
            if on_policy:
                promised = epsilon_greedy(Q, t, epsilon)
                Q[s, a] = sarsa_update(Q, s, a, r, t, promised, terminated, alpha, gamma)
            else:
                Q[s, a] = q_learning_update(Q, s, a, r, t, terminated, alpha, gamma)
            s, over = t, terminated or truncated
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return _train(env, episodes, alpha, gamma, epsilon, on_policy=False)


def sarsa(env, episodes, alpha, gamma, epsilon):
    return _train(env, episodes, alpha, gamma, epsilon, on_policy=True)
