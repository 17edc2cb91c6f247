"""The averages are kept exact and turned into floats at the very end."""
from fractions import Fraction as Fr


def estimate_model(log, n, m):
    rows = {}
    for s, a, r, t, _ in log:
        rows.setdefault(s * m + a, []).append((t, Fr(r)))
    T, R = {}, {}
    for code, seen in rows.items():
        s, a = divmod(code, m)
        targets, rewards = zip(*seen)
        R[s, a] = float(sum(rewards) / len(seen))
        for t in range(n):
            T[s, a, t] = targets.count(t) / len(seen)
    return T, R


def sample_average_values(log, values, discount):
    old = [Fr(float(v)) for v in values]
    tally = [[Fr(0), 0] for _ in old]
    for s, _, r, t, ended in log:
        tally[s][0] += Fr(r) + (0 if ended else Fr(discount) * old[t])
        tally[s][1] += 1
    return tuple(float(total / k if k else v) for (total, k), v in zip(tally, old))


def td_update(values, s, r, t, ended, rate, discount):
    sample = sample_average_values([(0, 0, r, 0, ended)], [values[t]], discount)[0]
    return values[s] + rate * (sample - values[s])


def td_prediction(env, policy, episodes, rate, discount):
    values = {}
    s = None
    left = episodes
    while left or s is not None:
        if s is None:
            s, left = env.reset()[0], left - 1
        t, r, ended, timed_out, _ = env.step(int(policy[s]))
        before = values.get(s, 0)
        values[s] = before + rate * (r - before + (0 if ended else discount * values.get(t, 0)))
        s = None if ended or timed_out else t
    return values


assert td_update([4, 10], 0, 3, 1, False, 0.25, 0.5) == 5
