import gymnasium as gym
import numpy as np

EPISODES = 500
LEARNING_RATE = 0.1
DISCOUNT_FACTOR = 0.99
EPSILON = 0.5
EPSILON_DECAY = 0.995

env = gym.make("CliffWalking-v1")
Q_table = np.zeros([48, 4])

def policy(obs):
    # explore or exploit
    if np.random.random() < EPSILON:
        return np.random.randint(4)
    else:
        return np.argmax(Q_table[obs])

for i in range(EPISODES):
    obs, info = env.reset()
    action = policy(obs)
    done = False
    while not done:
        new_obs, reward, done, truncated, info = env.step(action)
        new_action = policy(new_obs)
        old = Q_table[obs][action]
        Q_table[obs][action] = old + LEARNING_RATE * (reward + DISCOUNT_FACTOR * Q_table[new_obs][new_action] - old)
        obs = new_obs
        action = new_action
    # explore a bit less
    EPSILON = EPSILON * EPSILON_DECAY

print(Q_table)
