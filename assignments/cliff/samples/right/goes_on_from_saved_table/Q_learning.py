import os
import pickle
import random
from collections import defaultdict, deque

import gymnasium as gym
import numpy as np

EPISODES = 50000
LEARNING_RATE = .1
DISCOUNT_FACTOR = .99
EPSILON = 1
EPSILON_DECAY = .999


def zero():
    return 0


def pick(table, state, space):
    if random.uniform(0, 1) < EPSILON:
        return space.sample()
    return np.argmax([table[(state, i)] for i in range(4)])


if __name__ == "__main__":
    env = gym.envs.make("CliffWalking-v0")
    env.reset(seed=1)
    Q_table = defaultdict(zero)
    if os.path.exists("table.pkl"):
        Q_table = pickle.load(open("table.pkl", "rb"))[0]
    recent = deque(maxlen=100)

    for i in range(EPISODES):
        total = 0
        done = False
        obs = env.reset()[0]
        while not done:
            action = pick(Q_table, obs, env.action_space)
            new_obs, reward, terminated, truncated, info = env.step(action)
            done = terminated or truncated
            future = 0 if done else max(Q_table[(new_obs, i)] for i in range(4))
            Q_table[(obs, action)] += LEARNING_RATE * (reward + DISCOUNT_FACTOR * future - Q_table[(obs, action)])
            obs = new_obs
            total += reward

        EPSILON = EPSILON * EPSILON_DECAY
        recent.append(total)
        if i % 100 == 0 and i > 0:
            print("mean of the last 100:", sum(recent) / 100, "epsilon:", EPSILON)

    with open("table.pkl", "wb") as out:
        pickle.dump([Q_table, EPSILON], out)
