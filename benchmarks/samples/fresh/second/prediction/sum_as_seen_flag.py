# Homework: model-free prediction


def zeros(*dims):
    if len(dims) == 1:
        return [0.0] * dims[0]
    return [zeros(*dims[1:]) for _ in range(dims[0])]


def estimate_model(transitions, n_states, n_actions):
    visits = zeros(n_states, n_actions)
    for tr in transitions:
        visits[tr[0]][tr[1]] += 1
    T, R = zeros(n_states, n_actions, n_states), zeros(n_states, n_actions)
    for i, j, reward, k, _ in transitions:
        T[i][j][k] += 1 / visits[i][j]
        R[i][j] += reward / visits[i][j]
    return T, R


def sample_average_values(transitions, V, gamma):
    total, count = zeros(len(V)), zeros(len(V))
    for i, _, reward, k, last in transitions:
        total[i] += reward
        if not last:
            total[i] += gamma * V[k]
        count[i] += 1
    return [total[i] / count[i] if total[i] else V[i] for i in range(len(V))]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    ahead = 0 if terminated else V[s_next]
    return V[s] + alpha * (r + gamma * ahead - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = zeros(env.observation_space.n)
    played = 0
    while played < episodes:
        i = env.reset()[0]
        while i is not None:
            out = env.step(policy[i])
            V[i] = td_update(V, i, out[1], out[0], out[2], alpha, gamma)
            i = None if out[2] or out[3] else out[0]
        played += 1
    return V
