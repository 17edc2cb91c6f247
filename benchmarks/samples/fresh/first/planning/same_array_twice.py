import numpy as np


def discounted_return(rewards, gamma):
    ans = 0.0
    for t, rew in enumerate(rewards):
        ans = ans + rew * gamma**t
    return ans


def bell(lst, V, gamma):
    return sum([pr * (rw if dn else rw + gamma * V[ns]) for (pr, ns, rw, dn) in lst])


def action_values(P, V, gamma):
    return np.array([[bell(lst, V, gamma) for lst in acts.values()] for acts in P.values()])


def greedy_policy(P, V, gamma):
    return [list(q).index(max(q)) for q in action_values(P, V, gamma)]


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P))
    while 1:
        new = np.array([bell(P[s][policy[s]], V, gamma) for s in P])
        if abs(new - V).max() < tol:
            return new
        V = new


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while 1:
        new = V
        for s in P:
            new[s] = max(bell(lst, V, gamma) for lst in P[s].values())
        if abs(new - V).max() < tol:
            return new
        V = new


def q_value_iteration(P, gamma, tol):
    Q = action_values(P, np.zeros(len(P)), gamma)
    while 1:
        new = action_values(P, Q.max(1), gamma)
        if abs(new - Q).max() < tol:
            return new
        Q = new


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(len(r))
    for i in range(sweeps):
        new = V
        for s in range(len(r)):
            new[s] = r[s] + gamma * max(T[s] @ V)
        V = new
    return V
