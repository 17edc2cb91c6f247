"""Cases for control.

A `plain_` generator sets alpha, gamma or the old estimate so that other slips make no difference.
Its check then costs points for its own slip only.
"""

from random import Random
from typing import Any

import numpy as np

from reference.cases.numbers import discount, distinct, reward, step_size
from reference.cases.worlds import layers, shuttle, world

Case = dict[str, Any]


def _shape(rng: Random, size: int) -> tuple[int, int]:
    """More states than actions or fewer, but never as many."""
    n_states, n_actions = size + 1, min(rng.randint(2, size + 2), 7)
    if size > 9:
        n_actions = rng.randint(5, 7)
    return n_states, n_actions + (n_actions == n_states)


def _choice(rng: Random, size: int, sign: int, epsilon: float, draws: int) -> Case:
    Q = distinct(rng, _shape(rng, size), sign)
    return {"Q": Q, "s": rng.randrange(len(Q)), "epsilon": epsilon, "draws": draws}


def greedy_choice(rng: Random, size: int) -> Case:
    """Positive values, which in larger cases are close together, tied or far apart."""
    case = _choice(rng, size, 1, 0.0, 20)
    row = case["Q"][case["s"]]
    if size % 4 == 2:
        row[:] = (100 + row) / 100
    elif size % 4 == 3:
        row[row.argmin()] = row.max()
    elif size % 4 == 0:
        row[:] = np.roll(row, len(row) - 1 - row.argmax()) / 1000
    elif size > 1:
        row[row.argmax()] *= 1000
        case["draws"] = 80
    return case


def negative_choice(rng: Random, size: int) -> Case:
    """The best action is neither the first nor the last, where a failed search would end."""
    Q = distinct(rng, (2, size + 2), -1) * 10.0 ** (2 * size - 2)
    s = rng.randrange(2)
    Q[s] = np.roll(Q[s], 1 - Q[s].argmax())
    return {"Q": Q, "s": s, "epsilon": 0.0, "draws": 20}


def random_choice(rng: Random, size: int) -> Case:
    """With three actions, there are enough draws to show that the outer two come up too seldom."""
    return _spread(rng, size, epsilon=1.0, draws=900 if size == 3 else 60 * size)


def mixed_choice(rng: Random, size: int) -> Case:
    return _spread(rng, size, epsilon=0.7, draws=1_500)


def _spread(rng: Random, n_actions: int, epsilon: float, draws: int) -> Case:
    """The best action is neither the first nor the last, so leaving those out shows."""
    Q = distinct(rng, (2, n_actions), 1)
    Q[1] = np.roll(Q[1], 1 - Q[1].argmax())
    return {"Q": Q, "s": 1, "epsilon": epsilon, "draws": draws}


def update(rng: Random, size: int) -> Case:
    """The best next value is positive, and a terminated step leads to a row of zeros."""
    case = _step(rng, size)
    Q, s_next = case["Q"], case["s_next"]
    if size % 5 == 3:
        case["terminated"], Q[s_next] = True, 0
        return case
    if size % 5 == 4:
        case["s"] = s_next
    if size % 6 == 0:
        case["gamma"] = rng.choice([0.0, 0.98]) if size > 6 else 0.0
    if size % 7 == 0:
        Q *= 1000.5
    Q[s_next, np.abs(Q[s_next]).argmin()] = np.abs(Q[s_next]).min()
    return case


def negative_update(rng: Random, size: int) -> Case:
    case = _step(rng, size)
    return case | {"Q": -np.abs(case["Q"]) * 10.0 ** (2 * size - 2)}


def plain_negative_update(rng: Random, size: int) -> Case:
    return _plain(negative_update(rng, size)) | {"gamma": 1.0}


def terminal_update(rng: Random, size: int) -> Case:
    case = _step(rng, size)
    return case | {"Q": np.abs(case["Q"]), "terminated": True}


def plain_terminal_update(rng: Random, size: int) -> Case:
    return _plain(terminal_update(rng, size))


def with_next_action(rng: Random, case: Case) -> Case:
    """The same step for SARSA. Its next action is mostly not the best one."""
    row = case["Q"][case["s_next"]]
    worse = [a for a in range(len(row)) if a != row.argmax() or rng.random() < 0.2]
    items = list(case.items())
    return dict([*items[:5], ("a_next", rng.choice(worse)), *items[5:]])


def _step(rng: Random, size: int) -> Case:
    Q = distinct(rng, _shape(rng, size))
    s, s_next = rng.sample(range(len(Q)), 2)
    return {
        "Q": Q,
        "s": s,
        "a": rng.randrange(Q.shape[1]),
        "r": reward(rng) + 0.5 * (size % 2 == 0),
        "s_next": s_next,
        "terminated": False,
        "alpha": step_size(rng),
        "gamma": discount(rng),
    }


def _plain(case: Case) -> Case:
    case["Q"][case["s"], case["a"]] = 0
    return case | {"alpha": 1.0}


def log(rng: Random, size: int, sign: int = 1) -> Case:
    """Transitions in which the terminal state is never acted in. The first pair comes again."""
    n_states, n_actions = _shape(rng, min(size, 12) + 1)
    terminal = rng.randrange(n_states)
    live = [s for s in range(n_states) if s != terminal]
    transitions: list[tuple[int, int, float, int, bool]] = []
    for _ in range(size + 1):
        s_next = rng.choice([terminal, *(step[0] for step in transitions)])
        step = rng.choice(live), rng.randrange(n_actions), reward(rng, sign)
        transitions.append((*step, s_next, s_next == terminal))
    transitions.append((*transitions[0][:2], reward(rng, sign), transitions[-1][0], False))
    return {
        "transitions": transitions,
        "n_states": n_states,
        "n_actions": n_actions,
        "alpha": step_size(rng),
        "gamma": discount(rng),
        "passes": 1,
    }


def repeated_log(rng: Random, size: int) -> Case:
    """`size` is the number of passes. A small step size keeps even the last one visible."""
    case = log(rng, min(size + 1, 4)) | {"passes": size}
    return case | {"alpha": 0.02, "gamma": 0.98} if size > 20 else case


def plain_repeated_log(rng: Random, size: int) -> Case:
    return log(rng, size) | {"alpha": 0.5, "gamma": 1.0, "passes": size + 1}


def negative_log(rng: Random, size: int) -> Case:
    """Every action of one state is tried and costs something, and then that state is reached."""
    costs = [(1, a, reward(rng, -1) * 10 ** (size - 1), 2, True) for a in range(size + 1)]
    transitions = [*costs, (0, rng.randrange(size + 1), reward(rng), 1, False)]
    return log(rng, 1) | {"transitions": transitions, "n_states": 3, "n_actions": size + 1}


def plain_negative_log(rng: Random, size: int) -> Case:
    return negative_log(rng, size) | {"alpha": 1.0, "gamma": 1.0}


def run_in(rng: Random, env: dict[str, Any], epsilon: float, episodes: int = 0) -> Case:
    return {
        "env": env,
        "episodes": episodes or len(env["plan"]),
        "alpha": step_size(rng),
        "gamma": discount(rng),
        "epsilon": epsilon,
    }


def exploring_run(rng: Random, size: int) -> Case:
    lengths = [rng.randint(2, size + 1) for _ in range(2 + size // 3)]
    return run_in(rng, world(rng, 3 + size // 3, 2 + size // 4, lengths), rng.choice([0.8, 1.0]))


def greedy_run(rng: Random, size: int) -> Case:
    """Every step costs something, so the best action keeps changing, on self-loops too."""
    lengths = [size + 1, rng.randint(1, size + 1)]
    return run_in(rng, world(rng, 2 + size // 4, 2 + size // 3, lengths, sign=-1), 0.0)


def long_greedy_run(rng: Random, size: int) -> Case:
    """Many states and actions, and an episode of `size` steps."""
    return run_in(rng, world(rng, 13, 6, [3, size], sign=-1), 0.0) | {"gamma": 0.98}


def costly_run(rng: Random, size: int) -> Case:
    """Values far below any constant from which a search for the best one might start."""
    env = shuttle(rng, [size, 1], -1, cut=())
    env["moves"] = [[(s_next, r * 100_000.5) for s_next, r in row] for row in env["moves"]]
    return run_in(rng, env, 0.0)


def layered_run(rng: Random, size: int) -> Case:
    """With alpha = 1 each entry is its latest target, which shows the action that was in it."""
    return run_in(rng, layers(rng, 6, range(5), 5), 1.0, episodes=size) | {"alpha": 1.0}


def long_run(rng: Random, size: int) -> Case:
    """`size` episodes, long enough together to measure how often the loop explores."""
    return run_in(rng, world(rng, 6, 4, [3, 5, 2, 6]), 0.7, episodes=size) | {"alpha": 0.1}


def time_limit_run(rng: Random, size: int, sign: int) -> Case:
    """After the cut, every value that a loop may bootstrap from has the sign `sign`.

    Q-learning needs one action with a gain. SARSA may use any, so each must have been tried,
    which a greedy loop does when each has a cost.
    """
    lengths, cut = [([1, 4], [1]), ([4, 1], [0]), ([5, 4, 2], [0, 1])][(size - 1) % 3]
    return run_in(rng, shuttle(rng, lengths, sign, cut), 0.0)


def plain_time_limit_run(rng: Random, size: int, sign: int) -> Case:
    return time_limit_run(rng, size, sign) | {"alpha": 1.0, "gamma": 1.0}
