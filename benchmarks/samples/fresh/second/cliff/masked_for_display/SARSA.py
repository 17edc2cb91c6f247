import gymnasium as gym
import numpy as np

EPISODES = 400
LEARNING_RATE = 0.3
DISCOUNT_FACTOR = 0.95
EPSILON = 0.6
EPSILON_DECAY = 0.98

ARROWS = np.array(list("URDL"))

env = gym.make("CliffWalking-v1")
Q_table = np.zeros((48, 4), dtype=float)
exploration = EPSILON


def choose(where):
    greedy = np.random.sample() >= exploration
    return Q_table[where].argmax() if greedy else env.action_space.sample()


for _ in range(EPISODES):
    exploration *= EPSILON_DECAY
    current, _ = env.reset()
    choice = choose(current)
    finished = False
    while not finished:
        upcoming, payoff, finished, _, _ = env.step(choice)
        next_choice = choose(upcoming)
        estimate = payoff + DISCOUNT_FACTOR * Q_table[upcoming, next_choice]
        Q_table[current, choice] -= LEARNING_RATE * (Q_table[current, choice] - estimate)
        current, choice = upcoming, next_choice

env.close()
print(ARROWS[np.where(Q_table == 0, -1000, Q_table).argmax(axis=1)].reshape(4, 12))
