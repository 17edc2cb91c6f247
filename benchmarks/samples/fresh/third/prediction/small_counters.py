import numpy as np

MAX_STEPS = 500


def estimate_model(transitions, n_states, n_actions):
    counts = np.zeros((n_states, n_actions, n_states), dtype=np.uint8)  # the big one, keep it small
    visits = np.zeros((n_states, n_actions))
    R = np.zeros((n_states, n_actions))
    s, a, r, s_next, _ = (np.array(col) for col in zip(*transitions))
    np.add.at(counts, (s, a, s_next), 1)
    np.add.at(visits, (s, a), 1)
    np.add.at(R, (s, a), r)
    visits[visits == 0] = 1
    return counts / visits[:, :, None], R / visits


def sample_average_values(transitions, V, gamma):
    totals = np.zeros(len(V))
    counts = np.zeros(len(V))
    for s, a, r, s_next, terminated in transitions:
        totals[s] += r if terminated else r + gamma * V[s_next]
        counts[s] += 1
    for s in np.nonzero(totals)[0]:
        V[s] = totals[s] / counts[s]
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    V[s] *= 1 - alpha
    V[s] += alpha * (r if terminated else r + gamma * V[s_next])
    return V[s]


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for episode in range(episodes):
        s, _ = env.reset()
        for step in range(MAX_STEPS):
            s_next, r, terminated, truncated, _ = env.step(policy[s])
            V[s] += alpha * (r + gamma * V[s_next] - V[s])
            if terminated or truncated:
                break
            s = s_next
    return V
