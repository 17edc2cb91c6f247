import gymnasium as gym
import matplotlib
import numpy as np

matplotlib.use("Agg")
import matplotlib.pyplot as plt

EPISODES = 400
LEARNING_RATE = 0.5
DISCOUNT_FACTOR = 0.99
EPSILON = 0.4
EPSILON_DECAY = 0.99

env = gym.wrappers.RecordEpisodeStatistics(gym.make("CliffWalking-v1"))
Q_table = np.zeros((env.observation_space.n, env.action_space.n))
scores = []

for episode in range(EPISODES):
    state, info = env.reset()
    while "episode" not in info:
        action = env.action_space.sample() if np.random.rand() < EPSILON else Q_table[state].argmax()
        landed, reward, _, _, info = env.step(action)
        Q_table[state, action] += LEARNING_RATE * (
            reward + DISCOUNT_FACTOR * Q_table[landed].max() - Q_table[state, action]
        )
        state = landed
    scores.append(info["episode"]["r"])
    EPSILON = max(0.05, EPSILON * EPSILON_DECAY)

route = [env.reset()[0]]
for _ in range(60):
    state, _, terminated, _, _ = env.step(Q_table[route[-1]].argmax())
    route.append(state)
    if terminated:
        break
print("greedy route:", route)

plt.plot(np.convolve(scores, np.ones(10) / 10, "valid"))
plt.xlabel("episode")
plt.ylabel("return")
plt.show()
