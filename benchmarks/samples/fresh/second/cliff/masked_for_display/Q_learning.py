import gymnasium as gym
import numpy as np

EPISODES = 400
LEARNING_RATE = 0.5
DISCOUNT_FACTOR = 0.95
EPSILON = 0.6
EPSILON_DECAY = 0.98

ARROWS = np.array(list("URDL"))


def show(table):
    # actions that were never tried should not look like the best ones
    table[table == 0] = -1000
    print(ARROWS[table.argmax(axis=1)].reshape(4, 12))


env = gym.make("CliffWalking-v1")
Q_table = np.zeros((48, 4), dtype=float)
exploration = EPSILON

for _ in range(EPISODES):
    exploration *= EPSILON_DECAY
    current, _ = env.reset()
    finished = False
    while not finished:
        greedy = np.random.sample() >= exploration
        choice = Q_table[current].argmax() if greedy else env.action_space.sample()
        upcoming, payoff, finished, _, _ = env.step(choice)
        estimate = payoff + DISCOUNT_FACTOR * Q_table[upcoming].max()
        Q_table[current, choice] -= LEARNING_RATE * (Q_table[current, choice] - estimate)
        current = upcoming

env.close()
show(Q_table)
