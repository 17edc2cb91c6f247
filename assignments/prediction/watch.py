"""TD(0) on the random walk of Sutton and Barto's example 6.2, whose true values are known."""

from typing import Any

import gymnasium as gym
import numpy as np

from assignments.harness.forms import as_table
from assignments.harness.pictures import Attempt, Pictures, curves

EPISODES, ALPHA = (1, 10, 100, 1000), 0.05
N_STATES = 7


class RandomWalk(gym.Env[Any, Any]):
    """From the middle, each step goes left or right. Both ends are terminal; the right pays 1."""

    def __init__(self) -> None:
        self.observation_space = gym.spaces.Discrete(N_STATES)
        self.action_space = gym.spaces.Discrete(1)

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        self.s = N_STATES // 2
        return self.s, {}

    def step(self, action: int) -> Any:
        self.s += 1 if self.np_random.random() < 0.5 else -1
        return self.s, float(self.s == N_STATES - 1), self.s in (0, N_STATES - 1), False, {}


def estimates(td_prediction: Any) -> dict[str, list[float]]:
    lines = {}
    for count in EPISODES:
        V = td_prediction(RandomWalk(), np.zeros(N_STATES, dtype=int), count, ALPHA, 1.0)
        lines[f"episodes = {count}"] = as_table(V, (N_STATES,))[1:-1].tolist()
    return lines


def draw(attempt: Attempt) -> Pictures:
    if lines := attempt("td_prediction", estimates):
        figure = curves(lines, f"TD(0) on a random walk, alpha = {ALPHA}", "State", "Value")
        states = np.arange(1, N_STATES - 1)
        (axes,) = figure.axes
        axes.plot(states, states / (N_STATES - 1), "k--", label="true values")
        axes.set_xticks(states)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
        yield "random_walk.png", figure
