def estimate_model(transitions, n_states, n_actions):
    T = [[[0] * n_states for _ in range(n_actions)] for _ in range(n_states)]
    R = [[0] * n_actions for _ in range(n_states)]
    for (s, a, r, sp, done) in transitions:
        T[s][a][sp] += 1
        R[s][a] += r
    for s in range(n_states):
        for a in range(n_actions):
            n = sum(T[s][a])
            if n >= 0:
                T[s][a] = [c / n for c in T[s][a]]
                R[s][a] = R[s][a] / n
    return T, R


def sample_average_values(transitions, V, gamma):
    sums = [0] * len(V)
    counts = [0] * len(V)
    for (s, a, r, sp, done) in transitions:
        sums[s] += r if done else r + gamma * V[sp]
        counts[s] += 1
    return [sums[s] / counts[s] for s in range(len(V))]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    sample = r
    if not terminated:
        sample = sample + gamma * V[s_next]
    return (1 - alpha) * V[s] + alpha * sample


def td_prediction(env, policy, episodes, alpha, gamma):
    V = [0] * env.observation_space.n
    played = 0
    s, _ = env.reset()
    while played < episodes:
        sp, r, terminated, truncated, _ = env.step(int(policy[s]))
        V[s] = td_update(V, s, r, sp, terminated, alpha, gamma)
        s = sp
        if terminated or truncated:
            played += 1
            s, _ = env.reset()
    return V
