import gymnasium as gym
import numpy as np

EPISODES = 300
LEARNING_RATE = 0.5
DISCOUNT_FACTOR = 0.9
EPSILON = 0.25
EPSILON_DECAY = 0.99

rng = np.random.default_rng(42)


def eps_greedy(q, eps):
    return rng.integers(len(q)) if rng.uniform() < eps else np.argmax(q)


def run(env):
    Q = np.zeros((48, 4))
    for ep in range(EPISODES):
        eps = EPSILON * pow(EPSILON_DECAY, ep)
        s, _ = env.reset()
        term = trunc = False
        while not (term or trunc):
            a = eps_greedy(Q[s], eps)
            sp, r, term, trunc, _ = env.step(a)
            ap = np.argmax(Q[sp])
            Q[s, a] += LEARNING_RATE * (r + DISCOUNT_FACTOR * Q[sp, ap] - Q[s, a])
            s = sp
    return Q


Q_table = run(gym.envs.make("CliffWalking-v1"))
print("value of the start:", Q_table[36].max())
