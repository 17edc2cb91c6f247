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

def where_next(obs, eps):
    row, col = divmod(obs, 12)
    p = np.ones(4) * eps / 4
    p[grid[row, col].argmax()] += 1 - eps
    return row, col, np.random.choice(4, p=p)

for eps in schedule:
    i = where_next(env.reset()[0], eps)
    goal = False
    while not goal:
        obs, r, goal, _, _ = env.step(i[2])
        j = where_next(obs, eps)
        grid[i] += LEARNING_RATE * (r + DISCOUNT_FACTOR * grid[j] - grid[i])
        i = j

Q_table = grid.reshape(48, 4)
for line in grid.argmax(2):
    print(' '.join('^>v<'[a] for a in line))
