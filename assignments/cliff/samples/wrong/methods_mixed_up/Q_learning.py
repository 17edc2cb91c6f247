import time
import gymnasium
import numpy as np

EPISODES, LEARNING_RATE, DISCOUNT_FACTOR = 20_000, 0.5, 0.95
EPSILON, EPSILON_DECAY = 0.9, 0.9995

np.random.seed(8)
env = gymnasium.make("CliffWalking-v1")
Q_table = np.zeros((48, 4), dtype=np.float32)
eps = EPSILON


def act(s):
    if np.random.rand() >= eps:
        return np.random.choice(np.flatnonzero(Q_table[s] == Q_table[s].max()))
    return np.random.randint(4)


for episode in range(1, EPISODES + 1):
    eps = max(0.1, eps * EPSILON_DECAY)
    s, _ = env.reset(seed=episode)
    a = act(s)
    while True:
        s2, r, terminated, truncated, _ = env.step(a)
        a2 = act(s2)
        Q_table[s, a] = (1 - LEARNING_RATE) * Q_table[s, a] + LEARNING_RATE * (r + DISCOUNT_FACTOR * Q_table[s2].max())
        s, a = s2, a2
        if terminated or truncated:
            break
    if episode % (EPISODES // 100) == 0:
        print(episode, eps)
env.close()

# Watch what it has learned.
viewer = gymnasium.make("CliffWalking-v1", render_mode="human")
for _ in range(20):
    s, _ = viewer.reset()
    for t in range(50):
        viewer.render()
        time.sleep(0.2)
        s, r, terminated, truncated, _ = viewer.step(int(Q_table[s].argmax()))
        if terminated:
            break
viewer.close()
