"""The starter and the model solution of each script."""

import inspect

from grader import Script
from reference import control

_CONSTANTS = """\
EPISODES = 20000
LEARNING_RATE = 0.1
DISCOUNT_FACTOR = 0.99
EPSILON = 1.0
EPSILON_DECAY = 0.999
"""

_STARTER = '''\
"""Learns to walk along the cliff by {method}."""

import gymnasium as gym
import numpy as np

{constants}
if __name__ == "__main__":
    env = gym.make("CliffWalking-v1")
    Q_table = np.zeros((env.observation_space.n, env.action_space.n))

    # Replace the next line by EPISODES episodes of {method} that update Q_table.
    raise NotImplementedError
'''

_MODEL = """\
{library}

import gymnasium

{constants}
Q_table = {function}(
    gymnasium.make("CliffWalking-v1"),
    EPISODES,
    LEARNING_RATE,
    DISCOUNT_FACTOR,
    EPSILON,
    epsilon_in_episode=lambda number: EPSILON * EPSILON_DECAY**number,
)
"""


def script_for(function: str, method: str) -> Script:
    library = inspect.getsource(control)
    return Script(
        model=_MODEL.format(library=library, constants=_CONSTANTS, function=function),
        starter=_STARTER.format(method=method, constants=_CONSTANTS),
    )
