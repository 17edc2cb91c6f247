import logging
from collections import namedtuple

import numpy as np

log = logging.getLogger("planning")
Edge = namedtuple("Edge", "p to reward ends")


def discounted_return(rewards, gamma=1.0):
    weights = np.cumprod([1.0] + [gamma] * len(rewards))
    return sum(w * r for w, r in zip(weights, rewards))


def action_values(P, V, gamma=1.0):
    table = []
    for s in sorted(P):
        table.append([])
        for a in sorted(P[s]):
            edges = [Edge(*o) for o in P[s][a]]
            now = sum(e.p * e.reward for e in edges)
            later = sum(e.p * V[e.to] for e in edges if not e.ends)
            table[-1].append(now + gamma * later)
    return np.array(table, dtype=float)


def greedy_policy(P, V, gamma=1.0):
    flipped = np.fliplr(action_values(P, V, gamma))
    return flipped.shape[1] - 1 - flipped.argmax(axis=1)


def until_still(shape):
    def wrap(sweep):
        def solver(P, *args):
            *rest, tol = args
            current = np.zeros(shape(P))
            for k in range(1000):
                candidate = sweep(current, P, *rest)
                if np.max(np.abs(candidate - current)) < tol:
                    log.debug("%s stopped at sweep %d", sweep.__name__, k)
                    break
                current = candidate
            return current
        return solver
    return wrap


@until_still(len)
def policy_evaluation(V, P, policy, gamma):
    return np.take_along_axis(action_values(P, V, gamma), policy[:, None], 1)[:, 0]


@until_still(len)
def value_iteration(V, P, gamma):
    return np.amax(action_values(P, V, gamma), 1)


@until_still(lambda P: (len(P), len(P[0])))
def q_value_iteration(Q, P, gamma):
    return action_values(P, np.amax(Q, 1), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    column = np.zeros((len(r), 1))
    for _ in range(sweeps):
        column = np.maximum.reduce([r[:, None] + gamma * Ta @ column for Ta in T.swapaxes(0, 1)])
    return column.ravel()


if __name__ == "__main__":
    import gymnasium as gym

    print(value_iteration(gym.make("FrozenLake-v1").unwrapped.P, 0.9, 1e-6).reshape(4, 4))
