"""Both gradients at work in a corridor, where each step costs 1 until its right end is reached."""

from typing import Any

import numpy as np

from assignments.harness.forms import as_table
from assignments.harness.pictures import Attempt, Pictures, curves

LENGTH, GAMMA, LONGEST_EPISODE = 6, 0.95, 100
DQN_STEPS, DQN_RATE = 300, 0.5
EPISODES, REINFORCE_RATE = 600, 0.01


def move(s: Any, a: Any) -> Any:
    """Action 0 goes left and action 1 right. The state LENGTH is terminal."""
    return np.maximum(s + 2 * a - 1, 0)


def descend(dqn_gradient: Any) -> dict[str, list[float]]:
    """On a batch that holds every state and action once, with one feature for each state."""
    s, actions = np.divmod(np.arange(2 * LENGTH), 2)
    s_next, features = move(s, actions), np.eye(LENGTH + 1, LENGTH)
    W, rows = np.zeros((LENGTH, 2)), []
    for _ in range(DQN_STEPS):
        batch = features[s], actions.copy(), -np.ones(len(s)), features[s_next], s_next == LENGTH
        W -= DQN_RATE * as_table(dqn_gradient(W.copy(), *batch, GAMMA), W.shape)
        rows.append(W.max(axis=1))
    return {f"{LENGTH - s} from the end": [row[s] for row in rows] for s in reversed(range(LENGTH))}


def ascend(reinforce_gradient: Any) -> list[float]:
    rng, theta, returns = np.random.default_rng(0), np.zeros((LENGTH, 2)), []
    for _ in range(EPISODES):
        s, episode = 0, list[tuple[int, int, float]]()
        while s < LENGTH and len(episode) < LONGEST_EPISODE:
            # Adding Gumbel noise and taking the largest is one way to draw from a softmax.
            a = int(np.argmax(theta[s] + rng.gumbel(size=2)))
            episode.append((s, a, -1.0))
            s = int(move(s, a))
        returns.append(-float(len(episode)))
        gradient = as_table(reinforce_gradient(theta.copy(), episode, GAMMA), theta.shape)
        theta += REINFORCE_RATE * gradient
    return returns


def draw(attempt: Attempt) -> Pictures:
    if values := attempt("dqn_gradient", descend):
        title = "Value spreads back from the corridor's end"
        yield "dqn_values.png", curves(values, title, "Gradient step", "Best value of a state")
    if returns := attempt("reinforce_gradient", ascend):
        lines = {"REINFORCE": returns, "best possible": [-LENGTH] * EPISODES}
        title = "Learning to walk down a corridor"
        yield "reinforce_curve.png", curves(lines, title, "Episode", "Sum of rewards", smooth=True)
