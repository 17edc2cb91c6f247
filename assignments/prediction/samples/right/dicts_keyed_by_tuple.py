from collections import Counter, defaultdict


def estimate_model(transitions, n_states, n_actions):
    tried = Counter((s, a) for s, a, _, _, _ in transitions)
    T, R = defaultdict(float), defaultdict(float)
    for s, a, r, s2, _ in transitions:
        T[s, a, s2] += 1 / tried[s, a]
        R[s, a] += r / tried[s, a]
    return T, R


def sample_average_values(transitions, V, gamma):
    samples = defaultdict(list)
    for s, _, r, s2, done in transitions:
        samples[s].append(r + gamma * V[s2] * (not done))
    values = dict(enumerate(V))
    values.update({s: sum(xs) / len(xs) for s, xs in samples.items()})
    return values


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return (1 - alpha) * V[s] + alpha * (r + gamma * V[s_next] * (1 - terminated))


def td_prediction(env, policy, episodes, alpha, gamma):
    # terminal states never get an entry, so they stay at 0
    V = defaultdict(float)
    for _ in range(episodes):
        state = env.reset()[0]
        while True:
            next_state, reward, terminated, truncated, _ = env.step(policy[state])
            V[state] += alpha * (reward + gamma * V[next_state] - V[state])
            if terminated or truncated:
                break
            state = next_state
    return V
