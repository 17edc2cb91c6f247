import numpy as np


class ValueTable:
    """State values that default to zero."""

    values = {}

    def __getitem__(self, state):
        return self.values.get(state, 0.0)

    def __setitem__(self, state, value):
        self.values[state] = value

    def to_array(self, size):
        return np.array([self[state] for state in range(size)])


def estimate_model(transitions, n_states, n_actions):
    seen = {}
    for s, a, r, s_next, _ in transitions:
        seen.setdefault((s, a), []).append((r, s_next))
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros(T.shape[:2])
    for pair, results in seen.items():
        rewards, landings = zip(*results)
        T[pair] = np.bincount(landings, minlength=n_states) / len(results)
        R[pair] = np.mean(rewards)
    return T, R


def sample_average_values(transitions, V, gamma):
    seen = {}
    for s, _, r, s_next, terminated in transitions:
        seen.setdefault(s, []).append(r if terminated else r + gamma * V[s_next])
    return np.array([np.mean(seen.get(s, [old])) for s, old in enumerate(V)])


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    sample = r if terminated else r + gamma * V[s_next]
    return alpha * sample + (1.0 - alpha) * V[s]


def td_prediction(env, policy, episodes, alpha, gamma):
    table = ValueTable()
    for _ in range(episodes):
        state, _ = env.reset()
        running = True
        while running:
            successor, reward, terminated, truncated, _ = env.step(policy[state])
            table[state] = td_update(table, state, reward, successor, terminated, alpha, gamma)
            state, running = successor, not terminated and not truncated
    return table.to_array(env.observation_space.n)
