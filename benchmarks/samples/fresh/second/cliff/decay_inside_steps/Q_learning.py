import gymnasium as gym
import numpy as np

EPISODES = 500
LEARNING_RATE = 0.1
DISCOUNT_FACTOR = 0.99
EPSILON = 1.0
EPSILON_DECAY = 0.995

env = gym.make("CliffWalking-v1")
Q_table = np.zeros([48, 4])

for i in range(EPISODES):
    obs, info = env.reset()
    done = False
    while not done:
        # explore or exploit
        if np.random.random() < EPSILON:
            action = np.random.randint(4)
        else:
            action = np.argmax(Q_table[obs])
        new_obs, reward, done, truncated, info = env.step(action)
        old = Q_table[obs][action]
        Q_table[obs][action] = old + LEARNING_RATE * (reward + DISCOUNT_FACTOR * np.max(Q_table[new_obs]) - old)
        obs = new_obs
        # explore a bit less
        EPSILON = EPSILON * EPSILON_DECAY

print(Q_table)
