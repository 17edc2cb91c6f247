def estimate_model(transitions, n_states, n_actions):
    T = {s: [[0.0] * n_states for a in range(n_actions)] for s in range(n_states)}
    R = {s: [0.0] * n_actions for s in range(n_states)}
    for s, a, r, s1, _ in transitions:
        T[s][a][s1] += 1
        R[s][a] += r
    for s in T:
        for a in range(n_actions):
            k = sum(T[s][a]) or 1
            T[s][a] = [c / k for c in T[s][a]]
            R[s][a] /= k
    return T, R


def sample_average_values(transitions, V, gamma):
    res = []
    for s in range(len(V)):
        xs = [r + gamma * V[s1] for s0, _, r, s1, _ in transitions if s0 == s]
        res.append(sum(xs) / len(xs) if xs else V[s])
    return res


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    sample = r + gamma * V[s_next]
    return (1 - alpha) * V[s] + alpha * sample


def td_prediction(env, policy, episodes, alpha, gamma):
    V = [0.0 for _ in policy]
    for _ in range(episodes):
        s0, _ = env.reset()
        t1 = t2 = False
        while not t1 and not t2:
            s1, r, t1, t2, _ = env.step(policy[s0])
            V[s0] = td_update(V, s0, r, s1, t1, alpha, gamma)
            s0 = s1
    return V
