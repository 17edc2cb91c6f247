from functools import partial, reduce
from itertools import islice, tee


def iterate(f, x):
    while True:
        yield x
        x = f(x)


def limit(stream, tol):
    xs, ys = tee(stream)
    next(ys)
    return next(y for x, y in zip(xs, ys) if all(abs(u - v) < tol for u, v in zip(x, y)))


def one_step(gamma, V, outcomes):
    return sum(p * (r + gamma * V[t] * (not stop)) for p, t, r, stop in outcomes)


discounted_return = lambda rewards, gamma: reduce(lambda g, r: r + gamma * g, reversed(rewards), 0)


def action_values(P, V, gamma):
    q = partial(one_step, gamma, V)
    return [[q(P[s][a]) for a in sorted(P[s])] for s in sorted(P)]


def greedy_policy(P, V, gamma):
    return [max((q, a) for a, q in enumerate(row))[1] for row in action_values(P, V, gamma)]


def policy_evaluation(P, policy, gamma, tol):
    chosen = [P[s][a] for s, a in enumerate(policy.tolist())]
    return limit(iterate(lambda V: [one_step(gamma, V, o) for o in chosen], [0] * len(P)), tol)


def value_iteration(P, gamma, tol):
    return limit(iterate(lambda V: [*map(max, action_values(P, V, gamma))], [0] * len(P)), tol)


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    def sweep(V):
        return [here + gamma * max(rows @ V) for here, rows in zip(r, T)]

    return next(islice(iterate(sweep, [0.0] * len(r)), sweeps, None))
