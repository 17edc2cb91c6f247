"""Cases for planning with what the usual ones avoid: zeros, rare outcomes and absorbing states."""

from random import Random

import numpy as np

from reference.cases import planning as usual
from reference.cases.numbers import reward
from reference.cases.planning import Case, problem, terminal


def late_reward(rng: Random, size: int) -> Case:
    """The last reward is so large that it counts, however small its discount."""
    return {"rewards": [1.0, *[0.0] * size, reward(rng) * 2 ** (size + 1)], "gamma": 0.5}


def rare_lookahead(rng: Random, size: int) -> Case:
    """One outcome is rare and costly, one is worth nothing, and one is listed twice."""
    P = {
        0: {0: [(0.9999, 1, 0.0, False), (0.0001, 0, reward(rng, -1) * 100_000, False)]},
        1: {0: [(0.5, 0, reward(rng), False)] * 2},
    }
    return {"P": P, "V": np.array([0.0, 8.0]), "gamma": 0.5}


def wide_lookahead(rng: Random, size: int) -> Case:
    """The last of `size` actions is the best."""
    P = {0: {a: [(1.0, 0, 1.0 + a, False)] for a in range(size)}}
    return {"P": P, "V": np.array([reward(rng, 1)]), "gamma": 1.0}


def zero_best_lookahead(rng: Random, size: int) -> Case:
    P = {0: {a: [(1.0, 0, reward(rng, -1) * (a != 1), False)] for a in range(3)}}
    return {"P": P, "V": np.zeros(1), "gamma": 1.0}


def zero_best(rng: Random, size: int) -> Case:
    """In state 1, which state 2 leads to, the first action is worth 0 and the second less."""
    P = {
        0: terminal(0, 2),
        1: {0: [(1.0, 0, 0.0, True)], 1: [(1.0, 0, reward(rng, -1), True)]},
        2: {a: [(1.0, 1, reward(rng, 1), False)] for a in range(2)},
    }
    return problem(P, 0.5)


def finely_negative(rng: Random, size: int) -> Case:
    """Large costs with a small tol, which tell too few sweeps from a search that has a floor."""
    case = usual.plain_negative(rng, size)
    return case | {"gamma": 0.5, "tol": case["tol"] / 400}


def balanced(rng: Random, size: int) -> Case:
    """One value rises by just as much as the other falls, so their sum never changes."""
    r = reward(rng, 1)
    return problem({s: {0: [(1.0, s, r * (-1) ** s, False)]} for s in range(2)}, 0.5)


def paying_end(rng: Random, size: int) -> Case:
    """A state that looks terminal, since every outcome ends there, and yet pays."""
    return problem({0: {0: [(1.0, 0, reward(rng, 1), True)]}}, 0.5)


def uneven(rng: Random, size: int) -> Case:
    """The last action's value settles at once, and the first one's much later."""
    P = {0: terminal(0, 2), 1: {0: [(1.0, 1, reward(rng, 1), False)], 1: [(1.0, 0, 1.0, True)]}}
    return problem(P, 0.6)


def absorbing_state_rewards(rng: Random, size: int) -> Case:
    """Every action of state 0 leads back to it, so it is not terminal and pays again and again."""
    case = usual.state_rewards(rng, size)
    case["T"][0] = np.eye(len(case["r"]))[0]
    return case
