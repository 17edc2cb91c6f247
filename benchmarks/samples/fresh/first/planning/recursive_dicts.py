def discounted_return(rewards, gamma):
    if len(rewards) == 0:
        return 0
    return rewards[0] + gamma * discounted_return(rewards[1:], gamma)


def expect(outs, value, g):
    return sum(p * (r if d else r + g * value(t)) for p, t, r, d in outs)


def action_values(P, V, gamma):
    return {(s, a): expect(P[s][a], V.__getitem__, gamma) for s in P for a in P[s]}


def greedy_policy(P, V, gamma):
    q = action_values(P, V, gamma)
    return {s: max(P[s], key=lambda a: (q[s, a], a)) for s in P}


def fix(f, x, tol):
    while True:
        y = {k: f(k, x) for k in x}
        if all(abs(x[k] - y[k]) < tol for k in x):
            return x
        x = y


def policy_evaluation(P, policy, gamma, tol):
    return fix(lambda s, v: expect(P[s][policy[s]], v.get, gamma), dict.fromkeys(P, 0), tol)


def value_iteration(P, gamma, tol):
    return fix(lambda s, v: max(expect(o, v.get, gamma) for o in P[s].values()), dict.fromkeys(P, 0), tol)


def q_value_iteration(P, gamma, tol):
    def f(k, q):
        return expect(P[k[0]][k[1]], lambda t: max(q[t, b] for b in P[t]), gamma)
    return fix(f, {(s, a): 0 for s in P for a in P[s]}, tol)


def state_reward_value_iteration(T, r, gamma, sweeps):
    if sweeps == 0:
        return {}
    v = state_reward_value_iteration(T, r, gamma, sweeps - 1)
    return {s: r[s] + gamma * max(sum(row[t] * x for t, x in v.items()) for row in T[s]) for s in range(len(r))}
