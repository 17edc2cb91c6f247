from collections import Counter, defaultdict
from statistics import fmean


def estimate_model(transitions, n_states, n_actions):
    rewards = defaultdict(list)
    for s, a, r, *_ in transitions:
        rewards[s, a].append(r)
    seen = Counter((t[0], t[1], t[3]) for t in transitions)
    return {k: c / len(rewards[k[:2]]) for k, c in seen.items()}, {k: fmean(v) for k, v in rewards.items()}


def sample_average_values(transitions, V, gamma):
    samples = defaultdict(list)
    for s, _, r, t, end in transitions:
        samples[s].append(r if end else r + gamma * V[t])
    return dict(enumerate(V)) | {s: fmean(x) for s, x in samples.items()}


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return (1 - alpha) * V[s] + alpha * (r if terminated else r + gamma * V[s_next])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = Counter()
    for _ in range(episodes):
        s, flags = env.reset()[0], [False]
        while not any(flags):
            t, r, *flags, _ = env.step(policy[s])
            V[s] = td_update(V, s, r, t, flags[0], alpha, gamma)
            s = t
    return V
