from functools import reduce
from itertools import islice
from math import fsum


def iterate(f, x):
    while True:
        yield x
        x = f(x)


def settle(stream, tol):
    old = next(stream)
    for new in stream:
        if all(abs(new[k] - old[k]) < tol for k in new):
            return new
        old = new


def expect(outcomes, worth, gamma):
    return fsum(p * (r if end else r + gamma * worth(t)) for p, t, r, end in outcomes)


discounted_return = lambda rewards, gamma: reduce(lambda g, r: r + gamma * g, reversed(rewards), 0)


def action_values(P, V, gamma):
    return {(s, a): expect(P[s][a], V.__getitem__, gamma) for s in P for a in P[s]}


def greedy_policy(P, V, gamma):
    q = action_values(P, V, gamma)
    return {s: max((q[s, a], a) for a in P[s])[1] for s in P}


def policy_evaluation(P, policy, gamma, tol):
    sweep = lambda v: {s: expect(P[s][policy[s]], v.get, gamma) for s in P}
    return settle(iterate(sweep, dict.fromkeys(P, 0.0)), tol)


def value_iteration(P, gamma, tol):
    sweep = lambda v: {s: max(expect(o, v.get, gamma) for o in P[s].values()) for s in P}
    return settle(iterate(sweep, dict.fromkeys(P, 0.0)), tol)


def q_value_iteration(P, gamma, tol):
    def sweep(q):
        top = {s: max(q[s, a] for a in P[s]) for s in P}
        return {(s, a): expect(P[s][a], top.get, gamma) for s, a in q}

    return settle(iterate(sweep, {(s, a): 0.0 for s in P for a in P[s]}), tol)


def state_reward_value_iteration(T, r, gamma, sweeps):
    def sweep(v):
        return [own + gamma * max(fsum(row * v) for row in rows) for own, rows in zip(r, T)]

    return next(islice(iterate(sweep, [0.0] * len(r)), sweeps, None))
