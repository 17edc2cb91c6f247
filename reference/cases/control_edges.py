"""Cases for control with what the usual ones avoid: zeros, ties, repeats, ints and extremes."""

from random import Random

import numpy as np

from reference.cases import control as usual
from reference.cases.control import Case
from reference.cases.numbers import distinct, reward


def close_choice(rng: Random, size: int) -> Case:
    """The last action is best by a hair, and its value stands elsewhere in the row above too."""
    row = (10_000 + np.arange(size + 2)) / 10_000
    return usual.greedy_choice(rng, 1) | {"Q": np.array([row[::-1], row]), "s": 1}


def zero_best_choice(rng: Random, size: int) -> Case:
    case = usual.negative_choice(rng, size)
    case["Q"][case["s"]] -= case["Q"][case["s"]].max()
    return case


def tied_choice(rng: Random, size: int) -> Case:
    """Four of seven actions are best, which must leave the chances of the others as they are."""
    Q = distinct(rng, (2, 7), 1)
    Q[1, [1, 2, 4, 5]] = Q.max() + 1
    return {"Q": Q, "s": 1, "epsilon": 0.5, "draws": 800}


def _positive_update(rng: Random, size: int) -> Case:
    return usual.terminal_update(rng, size) | {"terminated": False}


def wide_update(rng: Random, size: int) -> Case:
    """The best of six next actions is the last. The reward is an int, and the target is not."""
    Q = 2 * np.sort(distinct(rng, (2, 6), 1)) + 1
    return _positive_update(rng, 1) | {
        "Q": Q,
        "s": 0,
        "r": int(reward(rng)),
        "s_next": 1,
        "gamma": 0.5,
    }


def looping_update(rng: Random, size: int) -> Case:
    """State 0 leads to itself by its best action, so the entry that changes is in the target."""
    case = _positive_update(rng, size)
    return case | {"s": 0, "a": int(case["Q"][0].argmax()), "s_next": 0}


def small_update(rng: Random, size: int) -> Case:
    """No reward, and values that rounding to a few decimals would spoil."""
    case = _positive_update(rng, size)
    return case | {"Q": case["Q"] / 4096, "r": 0.0}


def first_ending_update(rng: Random, size: int) -> Case:
    """A terminated step on a table of zeros, where heeding `terminated` makes no difference."""
    case = usual.terminal_update(rng, size)
    return case | {"Q": 0 * case["Q"]}


def unpaid_ending_update(rng: Random, size: int) -> Case:
    return usual.terminal_update(rng, size) | {"r": 0.0}


def zero_best_update(rng: Random, size: int) -> Case:
    case = usual.negative_update(rng, size)
    case["Q"][case["s_next"]] -= case["Q"][case["s_next"]].max()
    return case


def untried_log(rng: Random, size: int) -> Case:
    """The best action of the state that is reached has never been tried, so it is still worth 0."""
    return usual.negative_log(rng, size) | {"n_actions": size + 2}


def idle_log(rng: Random, size: int) -> Case:
    """In state `size`: one transition twice, an unpaid self-loop and an unpaid end."""
    paid = (size, 0, reward(rng, 1), size, False)
    transitions = [paid, paid, (size, 1, 0.0, size, False), (size, 1, 0.0, 0, True)]
    return usual.log(rng, 1) | {"transitions": transitions, "n_states": size + 1, "n_actions": 2}


def creeping_log(rng: Random, size: int) -> Case:
    """Each of `size` passes changes the table so little that it may seem to have settled."""
    transitions = [(0, 0, 0.004, 1, True)]
    return idle_log(rng, 1) | {"transitions": transitions, "alpha": 0.02, "passes": size}


def idle_run(rng: Random, size: int) -> Case:
    """The first episode pays nothing. In `size` more, one action stays put for nothing."""
    moves = [[(0, 0.0), (0, 0.0)], [(1, 0.0), (1, reward(rng, 1))], []]
    env = {"moves": moves, "terminal": 2, "plan": [(0, 1, False), *[(1, 4, False)] * size]}
    return usual.run_in(rng, env, 1.0)
