from collections import Counter, defaultdict
from fractions import Fraction
from statistics import fmean


def estimate_model(transitions, n_states, n_actions):
    pairs = Counter(t[:2] for t in transitions)
    triples = Counter((t[0], t[1], t[3]) for t in transitions)
    paid = defaultdict(Fraction)  # exact sums, so the order cannot matter
    for s, a, r, *_ in transitions:
        paid[s, a] += Fraction(float(r))
    T = {key: count / pairs[key[:2]] for key, count in triples.items()}
    R = {key: float(total / pairs[key]) for key, total in paid.items()}
    return T, R


def sample_average_values(transitions, V, gamma):
    samples = defaultdict(list)
    for s, _, r, s_next, terminated in transitions:
        samples[s].append(r if terminated else r + gamma * V[s_next])
    return {**dict(enumerate(V)), **{s: fmean(xs) for s, xs in samples.items()}}


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if not terminated:
        r = r + gamma * V[s_next]
    return (1 - alpha) * V[s] + alpha * r


def td_prediction(env, policy, episodes, alpha, gamma):
    V = Counter()
    for _ in range(episodes):
        s = env.reset()[0]
        flags = ()
        while not any(flags):
            s_next, r, *flags, _info = env.step(policy[s])
            V[s] = td_update(V, s, r, s_next, flags[0], alpha, gamma)
            s = s_next
    return V
