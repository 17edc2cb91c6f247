import gymnasium as gym
import matplotlib
import numpy as np

matplotlib.use("Agg")
import matplotlib.pyplot as plt

EPISODES = 400
LEARNING_RATE = 0.3
DISCOUNT_FACTOR = 0.99
EPSILON = 0.4
EPSILON_DECAY = 0.99

env = gym.wrappers.RecordEpisodeStatistics(gym.make("CliffWalking-v1"))
Q_table = np.zeros((env.observation_space.n, env.action_space.n))


def pick(state):
    return env.action_space.sample() if np.random.rand() < EPSILON else Q_table[state].argmax()


for episode in range(EPISODES):
    state, info = env.reset()
    action = pick(state)
    while "episode" not in info:
        landed, reward, _, _, info = env.step(action)
        following = pick(landed)
        Q_table[state, action] += LEARNING_RATE * (
            reward + DISCOUNT_FACTOR * Q_table[landed, following] - Q_table[state, action]
        )
        state, action = landed, following
    EPSILON = max(0.05, EPSILON * EPSILON_DECAY)

route = [env.reset()[0]]
for _ in range(60):
    state, _, terminated, _, _ = env.step(Q_table[route[-1]].argmax())
    route.append(state)
    if terminated:
        break
print("greedy route:", route)

plt.imshow(Q_table.max(axis=1).reshape(4, 12))
plt.colorbar()
plt.show()
