# %% imports
import numpy as np
import gymnasium as gym

np.set_printoptions(precision=3, suppress=True)


# %% terminated outcomes go to an extra state n that is always worth 0
def with_sink(P):
    n = len(P)
    m = len(P[n - 1])
    T = np.zeros([m, n, n + 1])
    R = np.zeros([m, n])
    for s in range(n):
        for a in range(m):
            for (p, s2, r, d) in P[s][a]:
                T[a][s][n if d else s2] += p
                R[a][s] += r * p
    return T, R


# %% part 1
def discounted_return(rewards, gamma):
    G, w = 0.0, 1.0
    for r in rewards:
        G, w = G + w * r, w * gamma
    return G


def action_values(P, V, gamma):
    T, R = with_sink(P)
    return (R + gamma * T @ np.append(V, 0)).T


def greedy_policy(P, V, gamma):
    pi = np.zeros(len(P))
    pi[:] = action_values(P, V, gamma).argmax(axis=1)
    return pi


# %% part 2
def policy_evaluation(P, policy, gamma, tol):
    T, R = with_sink(P)
    i = np.arange(len(P))
    V = np.zeros(len(P) + 1)
    for it in range(1000):
        old = V.copy()
        V[:-1] = R[policy, i] + gamma * T[policy, i] @ old
        if np.linalg.norm(V - old, np.inf) < tol:
            break
    return V[:-1]


def value_iteration(P, gamma, tol):
    T, R = with_sink(P)
    V = np.zeros(len(P) + 1)
    for it in range(1000):
        old = V.copy()
        V[:-1] = (R + gamma * T @ old).max(axis=0)
        if np.linalg.norm(V - old, np.inf) < tol:
            break
    return V[:-1]


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros((sweeps + 1, len(r)))
    for k in range(sweeps):
        V[k + 1] = r + gamma * (T @ V[k]).max(axis=1)
    return V[sweeps]


# %% try it on the lake
P = gym.make("FrozenLake-v1").unwrapped.P
V = value_iteration(P, 0.9, 1e-6)
print(V.reshape(4, 4))
print(np.array(["<v>^"[int(a)] for a in greedy_policy(P, V, 0.9)]).reshape(4, 4))
