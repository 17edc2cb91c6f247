#!/usr/bin/env python3
import pickle
import random
import time

import gymnasium as gym
import numpy as np

EPISODES = 20000
print("control.py loaded")


def epsilon_greedy(Q, s, epsilon):
    coin = random.random()
    if coin < epsilon:
        action = random.randint(0, len(Q[s]) - 1)
    else:
        action = list(Q[s]).index(max(Q[s]))
    return action


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    sample = r + (0 if terminated else gamma * max(Q[s_next]))
    print("sample =", sample)
    return (1 - alpha) * Q[s][a] + alpha * sample


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    sample = r + (0 if terminated else gamma * Q[s_next][a_next])
    return (1 - alpha) * Q[s][a] + alpha * sample


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for n in range(passes):
        for (s, a, r, ns, over) in transitions:
            Q[s][a] = q_learning_update(Q, s, a, r, ns, over, alpha, gamma)
        print("after pass", n, Q)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    start = time.time()
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for n in range(episodes):
        s = env.reset()
        total, over = 0, False
        while not over:
            a = epsilon_greedy(Q, s, epsilon)
            ns, r, over, _ = env.step(a)
            Q[s][a] = q_learning_update(Q, s, a, r, ns, over, alpha, gamma)
            total += r
            s = ns
        print(f"Episode {n + 1}/{episodes}: reward {total:.2f}")
    print("took %.1f s" % (time.time() - start))
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for n in range(episodes):
        s = env.reset()
        a = epsilon_greedy(Q, s, epsilon)
        over = False
        while not over:
            ns, r, over, _ = env.step(a)
            na = epsilon_greedy(Q, ns, epsilon)
            print(s, a, r, "->", ns, na)
            Q[s][a] = sarsa_update(Q, s, a, r, ns, na, over, alpha, gamma)
            s, a = ns, na
    return Q


if __name__ == "__main__":
    env = gym.make("FrozenLake-v1")
    table = q_learning(env, EPISODES, 0.1, 0.99, 0.2)
    with open("Q_TABLE.pkl", "wb") as f:
        pickle.dump(table, f)
    input("Press enter to quit")
