"""The driver of a script that makes its own environment and leaves a table behind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import gymnasium as gym

from assignments.harness.forms import Case
from assignments.harness.recording import RecordingEnv, World

CONSTANTS = {
    "EPISODES": "episodes",
    "LEARNING_RATE": "alpha",
    "DISCOUNT_FACTOR": "gamma",
    "EPSILON": "epsilon",
    "EPSILON_DECAY": "decay",
}
"""Each constant of the script, and its key in a case."""
TABLE = "Q_table"


def train_by_script(run: Callable[[dict[str, Any]], Any], case: Case) -> dict[str, Any]:
    """`run` takes the constants, and gives the script's `variables` and `errors`."""
    env = RecordingEnv(World(**case["env"]), case["episodes"])
    with supplying(env):
        script = run({name: case[key] for name, key in CONSTANTS.items()})
    missing = [name for name in (*CONSTANTS, TABLE) if name not in script.variables]
    # What goes wrong after training, such as saving or showing the result, costs nothing.
    trained = TABLE not in missing and len(env.played) >= case["episodes"] - 1
    if script.errors and not trained:
        raise script.errors[0]
    if not env.played and TABLE in missing:
        raise NotImplementedError("the script plays no episode")
    if missing:
        raise NameError(f"the script must set {missing[0]} outside any function")
    return env.record(script.variables[TABLE])


@contextmanager
def supplying(env: RecordingEnv) -> Iterator[None]:
    """Every way to make an environment gives this one, under Gymnasium's old name too."""
    makers = [vars(module) for module in (gym, gym.envs, gym.envs.registration)]
    make = gym.make
    sys.modules["gym"], sys.modules["gym.envs"] = gym, gym.envs
    for maker in makers:
        maker["make"] = lambda *args, **kwargs: env
    try:
        yield
    finally:
        del sys.modules["gym"], sys.modules["gym.envs"]
        for maker in makers:
            maker["make"] = make
