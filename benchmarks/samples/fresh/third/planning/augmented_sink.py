"""Planning with one extra state, a sink, that every terminated outcome is sent to."""
import numpy as np


def _augment(P):
    n, m = len(P), len(P[0])
    kernel = np.zeros((m, n + 1, n + 1))
    pay = np.zeros((m, n + 1))
    kernel[:, n, n] = 1.0
    for s, a in np.ndindex(n, m):
        for p, t, r, over in P[s][a]:
            kernel[a, s, n if over else t] += p
            pay[a, s] += p * r
    return kernel, pay


def _solve(kernel, pay, choice, gamma):
    rows = np.arange(len(choice))
    return np.linalg.solve(np.eye(len(rows)) - gamma * kernel[choice, rows], pay[choice, rows])


def discounted_return(rewards, gamma):
    return np.polyval(np.array(rewards[::-1], dtype=float), gamma)


def action_values(P, V, gamma):
    kernel, pay = _augment(P)
    return (pay + gamma * kernel @ np.append(V, 0.0)).T[:-1]


def greedy_policy(P, V, gamma):
    return np.argsort(action_values(P, V, gamma), axis=1)[:, -1]


def policy_evaluation(P, policy, gamma, tol):
    return _solve(*_augment(P), np.append(policy, 0), gamma)[:-1]


def value_iteration(P, gamma, tol):
    # Howard's policy iteration ends at the exact optimum, so tol is not needed.
    kernel, pay = _augment(P)
    choice = pay.argmax(axis=0)
    tried = set()
    while choice.tobytes() not in tried:
        tried.add(choice.tobytes())
        v = _solve(kernel, pay, choice, gamma)
        choice = (pay + gamma * kernel @ v).argmax(axis=0)
    return v[:-1]


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    history = np.zeros((sweeps + 1, len(r)))
    for k in range(sweeps):
        history[k + 1] = r + gamma * np.tensordot(T, history[k], axes=1).max(axis=1)
    return history[-1]
