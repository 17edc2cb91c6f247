"""Q-learning beside SARSA on the cliff."""

from typing import Any

from assignments.harness.forms import as_table
from assignments.harness.pictures import Attempt, Cliff, Pictures, cliff_pictures

EPISODES, ALPHA, GAMMA, EPSILON = 800, 0.2, 1.0, 0.1


def train(loop: Any) -> tuple[Any, list[float]]:
    env = Cliff()
    return as_table(loop(env, EPISODES, ALPHA, GAMMA, EPSILON), (48, 4)), env.returns


def draw(attempt: Attempt) -> Pictures:
    runs = {"Q-learning": attempt("q_learning", train), "SARSA": attempt("sarsa", train)}
    return cliff_pictures({method: run for method, run in runs.items() if run})
