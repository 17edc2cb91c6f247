import random

import gymnasium
import numpy

EPISODES = 350
LEARNING_RATE = 0.3
DISCOUNT_FACTOR = 0.95
EPSILON = 0.3
EPSILON_DECAY = 0.99

cliff = gymnasium.make("CliffWalking-v1")
Q_table = numpy.zeros((cliff.observation_space.n, cliff.action_space.n))


def select_action(position, epsilon=EPSILON):
    """Epsilon-greedy choice."""
    if random.random() > epsilon:
        return int(Q_table[position].argmax())
    return random.randint(0, 3)


def learn(position, action, reward, next_position):
    """One Q-learning update."""
    target = reward + DISCOUNT_FACTOR * Q_table[next_position].max()
    Q_table[position, action] += LEARNING_RATE * (target - Q_table[position, action])


for number in range(EPISODES):
    position, _ = cliff.reset()
    at_goal = False
    while not at_goal:
        action = select_action(position, EPSILON)
        next_position, reward, at_goal, _, _ = cliff.step(action)
        learn(position, action, reward, next_position)
        position = next_position
    EPSILON *= EPSILON_DECAY
    if number % 100 == 0:
        print("episode %d, epsilon %.3f" % (number, EPSILON))
