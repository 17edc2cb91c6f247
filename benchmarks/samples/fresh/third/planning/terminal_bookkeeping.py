import numpy as np

def discounted_return(rewards, gamma):
    ret = 0.
    d = 1.
    for x in rewards:
        ret += d * x
        d *= gamma
        if d < 1e-4:   # rest is negligible
            break
    return ret

def action_values(P, V, gamma):
    Q = {}
    for s in P:
        Q[s] = []
        for a in range(len(P[s])):
            ends = {o[1]: o[3] for o in P[s][a]}
            q = 0.
            for p, ns, r, _ in P[s][a]:
                q += p * r if ends[ns] else p * (r + gamma * V[ns])
            Q[s].append(q)
    return Q

def qrow(Ps, V, gamma):
    row = np.zeros(len(Ps))
    for a in Ps:
        for p, ns, r, t in Ps[a]:
            row[a] += p * r if t else p * (r + gamma * V[ns])
    return row

def greedy_policy(P, V, gamma):
    return {s: int(qrow(P[s], V, gamma).argmax()) for s in P}

def policy_evaluation(P, policy, gamma, tol):
    n = len(P)
    A = np.zeros((n, n))
    b = np.zeros(n)
    for s in range(n):
        p, ns, r, t = map(np.array, zip(*P[s][policy[s]]))
        b[s] = p @ r
        A[s, ns[~t]] += p[~t]
    return np.linalg.solve(np.eye(n) - gamma * A, b)

def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    diff = np.inf
    while diff >= tol:
        prev = V.copy()
        for s in P:
            V[s] = qrow(P[s], V, gamma).max()
        diff = np.abs(prev - V).max()
    return V

def q_value_iteration(P, gamma, tol):
    V = value_iteration(P, gamma, tol)
    return np.vstack([qrow(P[s], V, gamma) for s in range(len(P))])

def state_reward_value_iteration(T, r, gamma, sweeps):
    terminal = np.array([not T[s].any() or (T[s, :, s] == 1).all() for s in range(len(r))])
    V = np.zeros(len(r))
    for k in range(sweeps):
        V = np.where(terminal, r, r + gamma * T.dot(V).max(1))
    return V
