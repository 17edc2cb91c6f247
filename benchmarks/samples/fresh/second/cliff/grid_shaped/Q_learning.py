import numpy as np
import gymnasium as gym

EPISODES = 5 * 100
LEARNING_RATE = 1 / 4
DISCOUNT_FACTOR = 9 / 10
EPSILON = 3e-1
EPSILON_DECAY = 1 - 1e-2

np.random.seed(0)
env = gym.make('CliffWalking-v1')
grid = np.zeros((4, 12, 4))     # row, column, action
schedule = EPSILON * np.cumprod([1] + [EPSILON_DECAY] * (EPISODES - 1))

for eps in schedule:
    cell = grid[divmod(env.reset()[0], 12)]
    goal = False
    while not goal:
        p = np.ones(4) * eps / 4
        p[cell.argmax()] += 1 - eps
        a = np.random.choice(4, p=p)
        obs, r, goal, _, _ = env.step(a)
        cell2 = grid[divmod(obs, 12)]
        cell[a] += LEARNING_RATE * (r + DISCOUNT_FACTOR * cell2.max() - cell[a])
        cell = cell2

Q_table = grid.reshape(48, 4)
for line in grid.argmax(2):
    print(' '.join('^>v<'[a] for a in line))
