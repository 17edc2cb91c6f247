"""Cases for deep Q-learning and REINFORCE.

In a main batch no row is terminated and every row's best next value is positive, since the rest
have checks of their own. A `plain_` batch has one row and gamma = 1, where most slips are harmless.
"""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from reference.cases.numbers import discount, distinct, reward
from reference.deep import returns_from

Case = dict[str, Any]
Generator = Callable[[Random, int], Case]

# Rows, features and actions. Where two are equal, a wrong axis gives no error.
_SHAPES = {1: (1, 1, 2), 2: (2, 2, 3), 3: (2, 2, 2), 4: (3, 1, 2), 5: (3, 3, 3), 6: (4, 3, 2)}


def _gamma(rng: Random, size: int) -> float:
    return {6: 0.0, 7: 0.98}.get(size, discount(rng))


def _scale(size: int) -> float:
    return {5: 1 / 4, 7: 1000.5, 8: 1 / 64}.get(size, 1.0)


def _features(rng: Random, rows: int, count: int, positive: bool) -> Any:
    values = [2.0, 3.0, 1.0] + [-2.0, -3.0, -1.0] * (not positive)
    return np.reshape(rng.choices(values, k=rows * count), (rows, count))


def _batch(rng: Random, size: int, sign: int) -> Case:
    """Arguments for all three functions. Each row's best next value has the sign `sign`."""
    rows, d, m = _SHAPES.get(size) or ((size, size + 4, 6) if size < 9 else (size, 2, 3))
    W, next_states = distinct(rng, (d, m), min(sign, 0)), _features(rng, rows, d, sign < 0)
    # A long batch repeats a few rows of values, since drawing numbers takes most of the grading.
    q, next_q = (
        np.resize(distinct(rng, (min(rows, k), m), min(sign, 0)), (rows, m)) for k in (5, 7)
    )
    # At a tie the target has no gradient, so a mistake that takes one could not be recognised.
    ordered = np.sort(next_states @ W)
    tied = (ordered[:, 0] == ordered[:, 1]) | (ordered[:, -2] == ordered[:, -1])
    next_states[tied] = 2 * np.eye(d)[0]
    if size == 8:
        next_q[0, next_q[0].argmin()] = next_q[0].max()
    if sign > 0:
        next_q[next_q.max(axis=1) < 0] *= -1
        next_states[(next_states @ W).max(axis=1) <= 0] *= -1
    # The last action is taken, then another, and then the last one again.
    actions = [m - 1, 0, m - 1, *(rng.randrange(m) for _ in range(rows - 3))][:rows]
    if size == 8:
        # Neither the first action nor the last is taken, so the batch does not tell their number.
        actions = [min(max(a, 1), m - 2) for a in actions]
    rewards = [0.0 if row == 3 else reward(rng) + 0.5 * (size % 2 == 0) for row in range(rows)]
    scale = _scale(size) if sign > 0 else 10.0 ** (size - 1)
    return {
        "W": W * scale,
        "states": _features(rng, rows, d, False),
        "q": q * scale,
        "actions": np.array(actions),
        "rewards": np.array(rewards),
        "next_states": next_states,
        "next_q": next_q * scale ** (1 if sign > 0 else 2),
        "terminated": np.zeros(rows, dtype=bool),
        "gamma": _gamma(rng, size),
    }


def batch(rng: Random, size: int) -> Case:
    """From size 7 on, `size` is the number of rows. Sizes 7 and 8 are wide too."""
    return _batch(rng, size, 1)


def settled_batch(rng: Random, size: int) -> Case:
    """The first row's value equals its target, under `q` and under `W`, and it still counts."""
    case = batch(rng, size)
    q, next_q = case["states"] @ case["W"], case["next_states"] @ case["W"]
    case["rewards"][0] = q[0, case["actions"][0]] - next_q[0].max() / 2
    return case | {"q": q, "next_q": next_q, "gamma": 0.5}


def negative_batch(rng: Random, size: int) -> Case:
    return _batch(rng, size, -1)


def plain_negative_batch(rng: Random, size: int) -> Case:
    case = negative_batch(rng, 1)
    return case | {key: case[key] * size for key in ("W", "q", "next_q")} | {"gamma": 1.0}


def terminal_batch(rng: Random, size: int) -> Case:
    """Every other row is terminated, or at size 3 all of them."""
    case = batch(rng, size)
    case["terminated"][:: 1 if size == 3 else 2] = True
    return case


def plain_terminal_batch(rng: Random, size: int) -> Case:
    return terminal_batch(rng, 1) | {"rewards": np.array([reward(rng) * size]), "gamma": 1.0}


def arguments(names: str, generator: Generator) -> Generator:
    """The generator for one function, whose parameters are `names`."""

    def chosen(rng: Random, size: int) -> Case:
        case = generator(rng, size)
        return {name: case[name] for name in names.split()}

    chosen.__name__ = generator.__name__
    return chosen


FOR_TARGETS = "rewards next_q terminated gamma"
FOR_LOSS = "q actions rewards next_q terminated gamma"
FOR_GRADIENT = "W states actions rewards next_states terminated gamma"


def _episode(rng: Random, size: int, states: list[int], n_states: int, uniform: bool) -> Case:
    """Theta stays below 40 in size, so that exp(theta) is finite even in single precision."""
    m = 2 if uniform or size > 20 else {3: n_states, 5: 7}.get(size, 3)
    spread = 0 if uniform else 30 if size == 8 else 2
    theta = np.array([[rng.randint(-spread, spread) for _ in range(m)] for _ in range(n_states)])
    if not uniform:
        theta[:, 0] = theta[:, 1:].max(axis=1) + 1
    scale = 1000.5 if size == 7 else 2.0
    steps = [
        (s, (m - 1 - t) % m if t < 2 else rng.randrange(m), 0.0 if t == 2 else scale * reward(rng))
        for t, s in enumerate(states)
    ]
    gamma = 0.5 if uniform else 1.0 if size == 9 else 0.98 if size > 20 else _gamma(rng, size)
    return {"theta": theta / (2 if size % 2 else 1), "episode": steps, "gamma": gamma}


def episode(rng: Random, size: int) -> Case:
    """`size` steps, each in another state. One state is never visited."""
    return _episode(rng, size, rng.sample(range(size + 1), size), size + 1, uniform=False)


def whole_episode(rng: Random, size: int) -> Case:
    """The rewards are ints, as CliffWalking's are. They are odd, so the returns are not whole."""
    case = episode(rng, size)
    steps = [(s, a, 2 * int(reward(rng)) + 1) for s, a, _ in case["episode"]]
    return case | {"episode": steps, "gamma": 0.5}


def cancelling_episode(rng: Random, size: int) -> Case:
    """The first step's return is zero, although later ones are not."""
    case = episode(rng, size)
    (s, a, _), *later = case["episode"]
    rest = returns_from([r for *_, r in later], 0.5)[0]
    return case | {"episode": [(s, a, -rest / 2), *later], "gamma": 0.5}


def plain_episode(rng: Random, size: int) -> Case:
    """The policy is uniform, so each chance is one half."""
    return _episode(rng, size, list(range(size)), size, uniform=True)


def looping_episode(rng: Random, size: int) -> Case:
    """`size` steps, of which the last is in the state of the first."""
    n_states = min(size // 2 + 1, 12)
    states = [rng.randrange(n_states) for _ in range(size - 1)]
    return _episode(rng, size, [*states, states[0]], n_states, uniform=False)


def plain_looping_episode(rng: Random, size: int) -> Case:
    """With falling rewards and another action last, no slip gives a gradient of zero."""
    rewards = sorted(distinct(rng, (size,), 1).tolist(), reverse=True)
    steps = [(0, int(t == size - 1), r) for t, r in enumerate(rewards)]
    return {"theta": np.zeros((1, 2)), "episode": steps, "gamma": 1.0}
