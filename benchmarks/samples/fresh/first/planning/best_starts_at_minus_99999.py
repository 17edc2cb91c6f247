def discounted_return(rewards, gamma):
    total, w = 0, 1
    for x in rewards:
        total += w * x
        w *= gamma
    return total


def getQ(P, V, g, s, a):
    q = 0
    for t in P[s][a]:
        q += t[0] * t[2] if t[3] else t[0] * (t[2] + g * V[t[1]])
    return q


def getBest(P, V, g, s):
    best, bestA = -99999, 0
    for a in P[s]:
        q = getQ(P, V, g, s, a)
        if q > best:
            best, bestA = q, a
    return best, bestA


def action_values(P, V, gamma):
    return [[getQ(P, V, gamma, s, a) for a in P[s]] for s in P]


def greedy_policy(P, V, gamma):
    return [getBest(P, V, gamma, s)[1] for s in P]


def policy_evaluation(P, policy, gamma, tol):
    V, U = [0] * len(P), None
    while U is None or max(abs(u - v) for u, v in zip(U, V)) >= tol:
        U, V = V, [getQ(P, V, gamma, s, policy[s]) for s in P]
    return V


def value_iteration(P, gamma, tol):
    V, U = [0] * len(P), None
    while U is None or max(abs(u - v) for u, v in zip(U, V)) >= tol:
        U, V = V, [getBest(P, V, gamma, s)[0] for s in P]
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = [0] * len(r)
    for i in range(sweeps):
        V = [rs + gamma * max(row @ V for row in Ts) for rs, Ts in zip(r, T)]
    return V
