from collections import defaultdict


def estimate_model(transitions, n_states, n_actions):
    N, T, R = defaultdict(int), defaultdict(float), defaultdict(float)
    for s, a, _, _, _ in transitions:
        N[s, a] += 1
    for s, a, r, sp, _ in transitions:
        T[s, a, sp] += 1 / N[s, a]
        R[s, a] += r / N[s, a]
    return T, R


def sample_average_values(transitions, V, gamma):
    starts = [t[0] for t in transitions]
    W = [0 if s in starts else v for s, v in enumerate(V)]
    for s, _, r, sp, end in transitions:
        W[s] += (r + (0 if end else gamma * V[sp])) / starts.count(s)
    return W


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    nxt = 0 if terminated else V[s_next]
    return V[s] + alpha * (r + gamma * nxt - V[s])


def td_prediction(env, policy, episodes, alpha, gamma, V=defaultdict(float)):
    for _ in range(episodes):
        s, _ = env.reset()
        while True:
            sp, r, end, cut, _ = env.step(policy[s])
            V[s] = td_update(V, s, r, sp, end, alpha, gamma)
            if end or cut:
                break
            s = sp
    return [V[s] for s in range(len(policy))]
