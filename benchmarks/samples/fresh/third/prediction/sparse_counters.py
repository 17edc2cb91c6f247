from collections import Counter, defaultdict
from statistics import fmean


def estimate_model(transitions, n_states, n_actions):
    triples = Counter((s, a, nxt) for s, a, _, nxt, _ in transitions)
    paid = defaultdict(list)
    for s, a, r, *_ in transitions:
        paid[s, a].append(r)
    return ({key: k / len(paid[key[:2]]) for key, k in triples.items()},
            {key: fmean(rs) for key, rs in paid.items()})


def sample_average_values(transitions, V, gamma):
    samples = defaultdict(list)
    for s, _, r, nxt, over in transitions:
        samples[s].append(r if over else r + gamma * V[nxt])
    return dict(enumerate(V)) | {s: fmean(xs) for s, xs in samples.items()}


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    parts = [(1 - alpha) * V[s], alpha * r]
    if not terminated:
        parts.append(alpha * gamma * V[s_next])
    return sum(parts)


def td_prediction(env, policy, episodes, alpha, gamma):
    V = defaultdict(float)
    while episodes > 0:
        episodes -= 1
        here, flags = env.reset()[0], ()
        while not any(flags):
            there, r, *flags, _ = env.step(int(policy[here]))
            V[here] = td_update(V, here, r, there, flags[0], alpha, gamma)
            here = there
    return V
