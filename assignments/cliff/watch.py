"""The two scripts on the real cliff, with the constants below in place of their own."""

from typing import Any

from assignments.harness.forms import as_table
from assignments.harness.pictures import Attempt, Cliff, Pictures, cliff_pictures
from assignments.harness.scripts import TABLE, supplying

EPISODES = 800
CONSTANTS = {
    "EPISODES": EPISODES,
    "LEARNING_RATE": 0.2,
    "DISCOUNT_FACTOR": 1.0,
    "EPSILON": 0.1,
    "EPSILON_DECAY": 1.0,
}


def train(run: Any) -> tuple[Any, list[float]]:
    env: Any = Cliff(EPISODES)
    with supplying(env):
        script = run(CONSTANTS)
    if TABLE not in script.variables or not env.returns:
        raise script.errors[0] if script.errors else NotImplementedError
    return as_table(script.variables[TABLE], (48, 4), f"{TABLE} is"), env.returns[:EPISODES]


def draw(attempt: Attempt) -> Pictures:
    runs = {
        "Q-learning": attempt("q_learning_script", train),
        "SARSA": attempt("sarsa_script", train),
    }
    return cliff_pictures({method: run for method, run in runs.items() if run})
