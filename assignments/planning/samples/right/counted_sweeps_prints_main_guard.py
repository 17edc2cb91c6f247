import time

import gymnasium as gym
import numpy as np


def discounted_return(rs, discount):
    print("rewards:", rs)
    return sum([discount**i * x for i, x in enumerate(rs)])


def action_values(model, values, discount):
    table = np.empty((len(model), len(model[0])))
    for state, action in np.ndindex(table.shape):
        targets = [r + (1.0 - done) * discount * values[n] for _, n, r, done in model[state][action]]
        table[state, action] = np.dot([o[0] for o in model[state][action]], targets)
    return table


def greedy_policy(model, values, discount):
    policy = np.zeros(len(model))
    for state, row in enumerate(action_values(model, values, discount)):
        policy[state] = list(row).index(max(row))
    return policy


def sweeps_needed(model, discount, eps):
    # After k sweeps the error is at most discount**k * biggest / (1 - discount).
    biggest = max(abs(o[2]) for s in model for a in model[s] for o in model[s][a])
    k = 1
    while discount**k * biggest > eps:
        k += 1
    return k


def policy_evaluation(model, pi, discount, eps):
    return value_iteration({s: {0: model[s][pi[s]]} for s in model}, discount, eps)


def value_iteration(model, discount, eps):
    return np.amax(q_value_iteration(model, discount, eps), 1)


def q_value_iteration(model, discount, eps):
    started = time.time()
    table = np.zeros((len(model), len(model[0])))
    for i in range(sweeps_needed(model, discount, eps)):
        table = action_values(model, np.amax(table, 1), discount)
        print("sweep", i)
    print("took", time.time() - started)
    return table


def state_reward_value_iteration(T, R, discount, k):
    U = np.zeros(len(R))
    for _ in range(k):
        U = np.array([R[s] + discount * (T[s].dot(U).max() if T[s].any() else 0) for s in range(len(R))])
    return U


if __name__ == "__main__":
    lake = gym.make("FrozenLake-v1").unwrapped.P
    print(value_iteration(lake, 0.99, 1e-8).reshape(4, 4))
