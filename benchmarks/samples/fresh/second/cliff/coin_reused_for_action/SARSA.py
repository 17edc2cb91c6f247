import itertools
import logging
from random import random

import gymnasium
import numpy as np

EPISODES = 300
LEARNING_RATE = 0.45
DISCOUNT_FACTOR = 0.99
EPSILON = 0.3
EPSILON_DECAY = 0.99

logging.basicConfig(level=logging.INFO)
environment = gymnasium.make("CliffWalking-v1")
n_actions = environment.action_space.n
Q_table = np.zeros((environment.observation_space.n, n_actions))


def next_move(s: int, epsilon: float) -> int:
    x = random()
    if x < epsilon:
        return int(x * n_actions)
    return int(np.argmax(Q_table[s]))


epsilon = EPSILON
for episode in range(EPISODES):
    s, _ = environment.reset()
    a = next_move(s, epsilon)
    for t in itertools.count(1):
        s_prime, r, terminated, truncated, _ = environment.step(a)
        a_prime = next_move(s_prime, epsilon)
        td_error = r + DISCOUNT_FACTOR * Q_table[s_prime, a_prime] * (not terminated) - Q_table[s, a]
        Q_table[s, a] += LEARNING_RATE * td_error
        if terminated or truncated:
            break
        s, a = s_prime, a_prime
    epsilon *= EPSILON_DECAY

logging.info("the last episode took %d steps", t)
