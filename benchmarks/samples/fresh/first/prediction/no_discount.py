import numpy as np


def estimate_model(transitions, n_states, n_actions):
    shape = (n_states, n_actions)
    visits, R, T = np.zeros(shape), np.zeros(shape), np.zeros((*shape, n_states))
    for state, action, reward, following, _ in transitions:
        visits[state, action] += 1
        R[state, action] += reward
        T[state, action, following] += 1
    tried = visits > 0
    R[tried] /= visits[tried]
    T[tried] /= visits[tried][:, None]
    return T, R


def sample_average_values(transitions, V, gamma):
    book = {}
    for state, _, reward, following, ended in transitions:
        book.setdefault(state, []).append(reward + (not ended) * gamma * V[following])
    return np.array([np.average(book.get(i, [v])) for i, v in enumerate(V)])


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    error = r + (not terminated) * V[s_next] - V[s]
    return V[s] + alpha * error


def td_prediction(env, policy, episodes, alpha, gamma):
    values = np.zeros(env.observation_space.n)
    for _ in range(episodes):
        state, _ = env.reset()
        running = True
        while running:
            following, reward, ended, timeout, _ = env.step(policy[state])
            values[state] = td_update(values, state, reward, following, ended, alpha, gamma)
            state, running = following, not (ended or timeout)
    return values
