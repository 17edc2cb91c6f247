"""Cases for learning a model and for prediction.

A main case has a sample everywhere and none that is terminated, since those have checks of their
own. A `plain_` generator makes the slips of the main check harmless, so that each costs once.
"""

from random import Random
from typing import Any

import numpy as np

from reference.cases.numbers import discount, distinct, reward, step_size
from reference.cases.worlds import shuttle, world

Case = dict[str, Any]
Transition = tuple[int, int, float, int, bool]


def _shape(size: int) -> tuple[int, int]:
    """More states than actions or fewer, and from size 10 on, many of both."""
    small = {1: (2, 1), 2: (2, 2), 3: (3, 2), 4: (3, 4)}
    return small.get(size, (size + 2, size + 1) if size > 9 else (size - 1, 3))


def _samples(rng: Random, size: int) -> list[Transition]:
    """Of every pair. The first pair has uneven shares, a self-loop, and one sample twice."""
    n_states, n_actions = _shape(size)
    scale = {4: 1 / 4, 5: 1000.5, 6: 1 / 4}.get(size, 1)
    once, twice = distinct(rng, (2,)).tolist()
    steps = [(0, 0, 3 * twice, 1), (0, 0, 3 * once, 0), (0, 0, 3 * twice, 1)]
    for s, a in list(np.ndindex(n_states, n_actions))[1:]:
        count = 1 if size == 1 else rng.choice([1, 2] if size < 4 else [1, 2, 4])
        for _ in range(count):
            r = 0.0 if size > 3 and rng.random() < 0.2 else reward(rng)
            steps.append((s, a, r, rng.randrange(n_states if size > 1 else 1)))
    if size > 1:
        rng.shuffle(steps)
    # Gymnasium's rewards are often ints.
    kind = int if size in (2, 3) else float
    return [(s, a, kind(r * scale), s_next, False) for s, a, r, s_next in steps]


def _some_terminated(rng: Random, transitions: list[Transition]) -> list[Transition]:
    """The first is, and the second and the last are not."""
    flags = [True, False, *(rng.random() < 0.4 for _ in transitions[3:]), False]
    return [(*step[:4], flag) for step, flag in zip(transitions, flags, strict=True)]


def _chain(rng: Random, size: int, terminated: bool) -> list[Transition]:
    """One sample for each state but the last, which leads to a later state."""
    return [(s, 0, reward(rng), s + 1, terminated) for s in range(size)]


def _closed_chain(rng: Random, size: int) -> list[Transition]:
    return [*_chain(rng, size, True), (size, 0, reward(rng), size, True)]


def _log(transitions: list[Transition], n_states: int, n_actions: int) -> Case:
    return {"transitions": transitions, "n_states": n_states, "n_actions": n_actions}


def full_log(rng: Random, size: int) -> Case:
    return _log(_samples(rng, size), *_shape(size))


def lopsided_log(rng: Random, size: int) -> Case:
    """One pair has `size` more samples of one outcome, so its other outcome is rare."""
    case = full_log(rng, 1)
    case["transitions"] += [(0, 0, reward(rng), 1, False) for _ in range(size)]
    return case


def sparse_log(rng: Random, size: int) -> Case:
    """The last state and the last action are never seen, and nor is one pair among the others."""
    n_states, n_actions = _shape(size)
    missing = rng.randrange(1, n_states), rng.randrange(n_actions)
    kept = [step for step in _samples(rng, size) if step[:2] != missing]
    return _log(kept, n_states + 1, n_actions + 1)


def plain_sparse_log(rng: Random, size: int) -> Case:
    return _log(_chain(rng, size, False), size + 1, size)


def terminal_log(rng: Random, size: int) -> Case:
    return _log(_some_terminated(rng, _samples(rng, size)), *_shape(size))


def plain_terminal_log(rng: Random, size: int) -> Case:
    return _log(_closed_chain(rng, size), size + 1, 1)


def plain_ending_log(rng: Random, size: int) -> Case:
    """The last state is terminal and never acted in."""
    return _log(_chain(rng, size, True), size + 1, size)


def _averaged(rng: Random, log: Case, gamma: float) -> Case:
    return {
        "transitions": log["transitions"],
        "V": distinct(rng, (log["n_states"],)),
        "gamma": gamma,
    }


def full_average(rng: Random, size: int) -> Case:
    case = _averaged(rng, full_log(rng, size), {6: 0.0, 7: 0.98}.get(size, discount(rng)))
    if size == 6:
        # Samples that add up to zero are still samples.
        total = sum(r for s, _, r, _, _ in case["transitions"] if s == 1)
        case["transitions"].append((1, 0, 0.0 - total, 0, False))
    return case


def sparse_average(rng: Random, size: int) -> Case:
    case = _averaged(rng, sparse_log(rng, size), discount(rng))
    missing = rng.randrange(1, len(case["V"]) - 1)
    return case | {"transitions": [step for step in case["transitions"] if step[0] != missing]}


def plain_sparse_average(rng: Random, size: int) -> Case:
    return _averaged(rng, plain_sparse_log(rng, size), 1.0)


def terminal_average(rng: Random, size: int) -> Case:
    return _averaged(rng, terminal_log(rng, size), discount(rng))


def plain_terminal_average(rng: Random, size: int) -> Case:
    return _averaged(rng, plain_terminal_log(rng, size), 1.0)


def plain_ending_average(rng: Random, size: int) -> Case:
    return _averaged(rng, plain_ending_log(rng, size), 1.0)


def update(rng: Random, size: int) -> Case:
    """Larger cases have a self-loop, gamma at either end, large values, or no reward."""
    V = distinct(rng, (size + 1,), {2: -1, 3: 1}.get(size, 0)) * (1000.5 if size % 7 == 0 else 1)
    s, s_next = rng.sample(range(len(V)), 2)
    return {
        "V": V,
        "s": len(V) - 1 if size > 9 else s,
        "r": 0.0 if size == 5 else reward(rng) + 0.5 * (size % 2 == 0),
        "s_next": s if size == 4 else s_next,
        "terminated": False,
        "alpha": step_size(rng),
        "gamma": {6: 0.0, 8: 0.98}.get(size, discount(rng)),
    }


def terminal_update(rng: Random, size: int) -> Case:
    return update(rng, size) | {"terminated": True}


def small_update(rng: Random, size: int) -> Case:
    """No reward, and values that rounding would spoil. State 0 is left at size 1, else entered."""
    case = update(rng, size)
    return case | {"V": case["V"] / 4096, "s": size - 1, "r": 0.0, "s_next": int(size == 1)}


def first_ending_update(rng: Random, size: int) -> Case:
    """A terminated step on a table of zeros, with an int as its reward."""
    case = terminal_update(rng, 1)
    return case | {"V": 0 * case["V"], "r": int(case["r"])}


def unpaid_ending_update(rng: Random, size: int) -> Case:
    return terminal_update(rng, size) | {"r": 0.0}


def plain_terminal_update(rng: Random, size: int) -> Case:
    case = terminal_update(rng, size)
    case["V"][case["s"]] = 0
    return case | {"alpha": 0.5, "gamma": 1.0}


def _run(rng: Random, env: dict[str, Any], episodes: int = 0) -> Case:
    """The policy leads round all the live states, and neighbours on that way differ in action."""
    moves = env["moves"]
    live = [s for s, row in enumerate(moves) if row]
    rng.shuffle(live)
    policy = np.zeros(len(moves), dtype=int)
    for place, s in enumerate(live):
        policy[s] = a = (-1 - place) % len(moves[s])
        moves[s][a] = live[(place + 1) % len(live)], moves[s][a][1]
    return {
        "env": env,
        "policy": policy,
        "episodes": episodes or len(env["plan"]),
        "alpha": step_size(rng),
        "gamma": discount(rng),
    }


def short_run(rng: Random, size: int) -> Case:
    """At size 4 the only live state loops on itself, and at size 6 gamma is 0."""
    lengths = [size + 1, *(rng.randint(2, size + 1) for _ in range(1 + size // 3))]
    case = _run(rng, world(rng, 2 if size == 4 else 3 + size // 3, 2 + size // 2, lengths))
    return case | {"gamma": 0.0} if size == 6 else case


def long_run(rng: Random, size: int) -> Case:
    """Large values, many states and an episode of `size` steps."""
    env = world(rng, 13, 6, [3, size], sign=-1)
    env["moves"] = [[(s_next, r * 1000.5) for s_next, r in row] for row in env["moves"]]
    return _run(rng, env) | {"gamma": 0.98}


def many_runs(rng: Random, size: int) -> Case:
    """`size` episodes, in which one state pays nothing. A small alpha keeps the last visible."""
    env = world(rng, 5, 3, [2, 1, 3], sign=1)
    unpaid = env["plan"][0][0]
    env["moves"][unpaid] = [(s_next, 0.0) for s_next, _ in env["moves"][unpaid]]
    return _run(rng, env, episodes=size) | {"alpha": 0.02}


def idle_run(rng: Random, size: int) -> Case:
    """Only state 1 pays. The first episode changes no value, and the last has a target of 0."""
    moves = [[(1, 0.0)] * 2, [(0, reward(rng))] * 2, []]
    plan = [(0, length, False) for length in (1, 2, 2, 1)]
    return _run(rng, {"moves": moves, "terminal": 2, "plan": plan})


def one_step_runs(rng: Random, size: int) -> Case:
    """Each live state starts `size` episodes of one step, where a stale state does no harm."""
    env = world(rng, 4, 3, [])
    env["plan"] = [(s, 1, False) for s, row in enumerate(env["moves"]) if row]
    return _run(rng, env, episodes=3 * size)


def time_limit_run(rng: Random, size: int) -> Case:
    """All rewards have one sign, so the value that follows a cut is not zero."""
    return _run(rng, shuttle(rng, [size + 1, 3, 2], (-1) ** size, cut=range(min(size, 2))))


def plain_time_limit_run(rng: Random, size: int) -> Case:
    """Each state is updated once: the first at a terminal step, and the second at a cut."""
    env = shuttle(rng, [], (-1) ** size, cut=()) | {"plan": [(0, 1, False), (1, 1, True)]}
    return _run(rng, env) | {"alpha": 0.5, "gamma": 1.0}
