import numpy as np


def discounted_return(rewards, gamma):
    G = 0
    for reward in reversed(rewards):
        G = reward + gamma * G
    return G


def action_values(P, V, gamma):
    Q = np.zeros((len(P), len(P[0])))
    for s in range(len(P)):
        for a in range(len(P[s])):
            for prob, nxt, reward, done in P[s][a]:
                Q[s][a] += prob * (reward + gamma * V[nxt] * (not done))
    return Q


def greedy_policy(P, V, gamma):
    policy = np.zeros(len(P), dtype=int)
    for s in range(len(P)):
        best_q, best_a = -1000, None
        for a in range(len(P[s])):
            q = 0
            for prob, nxt, reward, done in P[s][a]:
                q += prob * (reward + gamma * V[nxt] * (not done))
            if q > best_q:
                best_q, best_a = q, a
        policy[s] = best_a
    return policy


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P))
    while True:
        delta = 0
        for s in range(len(P)):
            v = 0
            for prob, nxt, reward, done in P[s][policy[s]]:
                v += prob * (reward + gamma * V[nxt] * (not done))
            delta = max(delta, abs(v - V[s]))
            V[s] = v
        if delta < tol:
            break
    return V


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while True:
        delta = 0
        for s in range(len(P)):
            best = float("-inf")
            for a in range(len(P[s])):
                q = 0
                for prob, nxt, reward, done in P[s][a]:
                    q += prob * (reward + gamma * V[nxt] * (not done))
                best = max(best, q)
            delta = max(delta, abs(best - V[s]))
            V[s] = best
        if delta < tol:
            break
    return V


def q_value_iteration(P, gamma, tol):
    Q = np.zeros((len(P), len(P[0])))
    while True:
        delta = 0
        for s in range(len(P)):
            for a in range(len(P[s])):
                q = 0
                for prob, nxt, reward, done in P[s][a]:
                    q += prob * (reward + gamma * max(Q[nxt]) * (not done))
                delta = max(delta, abs(q - Q[s][a]))
                Q[s][a] = q
        if delta < tol:
            break
    return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(len(r))
    for k in range(sweeps):
        previous = V.copy()
        for s in range(len(r)):
            V[s] = r[s] + gamma * np.max(T[s] @ previous)
    return V
