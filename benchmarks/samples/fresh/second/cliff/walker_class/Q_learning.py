"""Q-learning on the cliff."""
from dataclasses import dataclass, field

import gymnasium
import numpy as np
from tqdm import trange

EPISODES = 500
LEARNING_RATE = 0.25
DISCOUNT_FACTOR = 1.0
EPSILON = 1.0
EPSILON_DECAY = 0.97


@dataclass
class Walker:
    alpha: float = LEARNING_RATE
    gamma: float = DISCOUNT_FACTOR
    epsilon: float = EPSILON
    values: np.ndarray = field(default_factory=lambda: np.zeros((48, 4), np.float32))
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(3))

    def act(self, s):
        if self.rng.random() < self.epsilon:
            return int(self.rng.integers(4))
        return int(self.rng.choice(np.flatnonzero(self.values[s] == self.values[s].max())))

    def episode(self, env):
        s, _ = env.reset()
        while True:
            a = self.act(s)
            s2, r, terminated, truncated, _ = env.step(a)
            target = r if terminated else r + self.gamma * self.values[s2].max()
            self.values[s, a] += self.alpha * (target - self.values[s, a])
            if terminated or truncated:
                return
            s = s2


walker = Walker()
with gymnasium.make("CliffWalking-v1", render_mode=None) as env:
    for _ in trange(EPISODES):
        walker.episode(env)
        walker.epsilon = max(walker.epsilon * EPSILON_DECAY, 0.1)

Q_table = walker.values
