"""Cases for planning.

Only the `ending` cases give `terminated` any effect, and wherever a maximum is taken only the
`negative` ones have a cost. A `plain_` case is deterministic, and has gamma = 1, or 0.98 and a
coarse tol. Slips with chances or gamma then make no difference, so one slip costs once.
"""

from itertools import permutations
from random import Random
from typing import Any

import numpy as np

from reference.cases.numbers import discount, distinct, reward
from reference.mdp import Model, Outcome
from reference.planning import action_values

Case = dict[str, Any]

_SPLITS = [(1.0,), (0.2, 0.8), (0.25, 0.75), (0.4, 0.6), (0.2, 0.3, 0.5), (0.1, 0.1, 0.1, 0.2, 0.5)]
_CHANCES = {
    count: sorted({p for split in _SPLITS if len(split) == count for p in permutations(split)})
    for count in map(len, _SPLITS)
}
_COARSE = 0.01


def rewards(rng: Random, size: int) -> Case:
    """The list has `size + 1` entries. Some have zeros, fractions, ints or an extreme gamma."""
    if size > 20:
        listed: list[float] = rng.choices([-3, -1, 2, 5], k=size + 1)
    else:
        listed = distinct(rng, (size + 1,)).tolist()
    if size % 5 == 3:
        listed = [0.0, *(r * 1000.25 for r in listed[2:]), 0.0]
        listed.insert(2, 0.0)
    gamma = {4: 0.0, 5: 1.0}.get(size % 10, 0.98 if size > 20 else discount(rng))
    return {"rewards": listed, "gamma": gamma}


def no_rewards(rng: Random, size: int) -> Case:
    return {"rewards": [], "gamma": discount(rng)}


def model(rng: Random, size: int, sign: int = 0, scale: float = 1.0, ending: float = 0) -> Model:
    """An outcome is terminated with the chance `ending`. Next states often repeat."""
    n_states, n_actions = _shape(size)
    counts = {1: [2], 4: [1, 2, 3, 5]}.get(size, [1, 2, 3] if size < 10 else [1, 2])
    amounts = [r * scale for r in range(-9, 10) if r and r * sign >= 0]

    def outcomes() -> list[Outcome]:
        chances = rng.choice(_CHANCES[rng.choice(counts)])
        near = rng.randrange(n_states)
        return [
            (p, (near + rng.getrandbits(1)) % n_states, rng.choice(amounts), rng.random() < ending)
            for p in chances
        ]

    return {s: {a: outcomes() for a in range(n_actions)} for s in range(n_states)}


def lookahead(rng: Random, size: int, sign: int = 0, scale: float = 1.0, ending: float = 0) -> Case:
    P = model(rng, size, sign, scale, ending)
    V = distinct(rng, (len(P),), sign) * scale
    return {"P": P, "V": V, "gamma": {4: 0.0, 5: 0.98}.get(size, discount(rng))}


def mixed_lookahead(rng: Random, size: int) -> Case:
    return lookahead(rng, size, scale=1000.5 if size == 3 else 1.0)


def contest(rng: Random, size: int, sign: int, ending: float = 0) -> Case:
    """A state's actions differ by 1 at most, so almost any wrong backup ranks them otherwise."""
    case = lookahead(rng, size, sign, ending=ending)
    Q = action_values(**case)
    level = Q.min(axis=1) if sign < 0 else Q.max(axis=1)
    for actions, shifts in zip(
        case["P"].values(), (level[:, None] - Q).round().tolist(), strict=True
    ):
        for a, shift in enumerate(shifts):
            actions[a] = [(p, s_next, r + shift, end) for p, s_next, r, end in actions[a]]
    return case


def positive_lookahead(rng: Random, size: int) -> Case:
    """Some have tiny values, and some two actions that are tied."""
    case = lookahead(rng, size, 1, 2**-10) if size == 2 else contest(rng, size, 1)
    if size == 3:
        for actions in case["P"].values():
            actions[2] = actions[1][::-1]
    return case


def negative_lookahead(rng: Random, size: int) -> Case:
    return contest(rng, size, -1 if size < 6 else 0)


def plain_negative_lookahead(rng: Random, size: int) -> Case:
    """The best action is neither the first nor the last, where a failed search would end."""
    scale = 100.0 ** (size - 1)
    costs = [rng.randint(5, 9), rng.randint(2, 4), rng.randint(5, 9)]
    P = {0: {a: [(1.0, 0, -cost * scale, False)] for a, cost in enumerate(costs)}}
    return {"P": P, "V": np.array([-scale]), "gamma": 1.0}


def ending_lookahead(rng: Random, size: int) -> Case:
    return contest(rng, size, 1, ending=0.4)


def plain_ending_lookahead(rng: Random, size: int) -> Case:
    """Going on is best in state 0 and ending in state 1, but only if `terminated` is heeded."""
    r = reward(rng, 1)
    P = {
        s: {0: [(1.0, 0, r + gain, True)], 1: [(1.0, 0, r, False)]}
        for s, gain in enumerate([size, 20])
    }
    return {"P": P, "V": np.array([10.0, 10.0]), "gamma": 1.0}


def episodic(rng: Random, size: int, sign: int = 1) -> Case:
    """Every action may end the episode and gamma is small, so that even wrong loops stop."""
    n_states, n_actions = size + 1, 2 + size // 3
    end = size if size % 2 else 0
    live = [s for s in range(n_states) if s != end]

    def outcomes() -> list[Outcome]:
        if size == 1:
            # With gamma = 0.5 these chances give round values.
            p = rng.choice([0.4, 0.75])
            return [(p, live[0], reward(rng, sign), False), (1 - p, end, 0.0, True)]
        p, p_other, p_end = rng.choice(_CHANCES[3])
        first, other = (float(r * sign) for r in rng.sample(range(1, 10), 2))
        s_next = rng.choice(live)
        s_other = s_next if size == 3 else rng.choice(live)
        listed = [(p, s_next, first, False), (p_other, s_other, other, False)]
        listed.insert(rng.randrange(3), (p_end, end, 0.0, True))
        return listed

    P = {
        s: terminal(s, n_actions) if s == end else {a: outcomes() for a in range(n_actions)}
        for s in range(n_states)
    }
    return problem(P, 0.5 if size == 1 else 0.4)


def continuing(rng: Random, size: int) -> Case:
    """No episode ends. Larger cases have a smaller gamma, which keeps grading quick."""
    scale = 1000.0 if size == 2 else 1.0
    gamma = {1: 0.8, 2: 0.5}.get(size, 0.25)
    return problem(model(rng, size, 1, scale), gamma, _COARSE * scale)


def negative(rng: Random, size: int) -> Case:
    """Values fall from zero. From size 3 on, those of one more state rise for longer."""
    case = episodic(rng, size, -1)
    if size >= 3:
        P, s = case["P"], size + 1
        P[s] = {a: [(0.8, s, 9.0 + a, False), (0.2, 1, reward(rng, -1), False)] for a in P[0]}
    return case


def plain_negative(rng: Random, size: int) -> Case:
    scale = 100.0 ** (size - 1)
    P = {
        s: {a: [(1.0, s - 1, -rng.randint(2, 9) * scale, False)] for a in range(2)} for s in (1, 2)
    }
    return problem({0: terminal(0, 2), **P}, 0.98, _COARSE * scale)


def swinging(rng: Random, size: int) -> Case:
    """In the second sweep values change their sign and keep their size, far from their limit."""
    r = reward(rng, 1)
    P = {s: {0: [(1.0, s + 1, r * (-4) ** s, False)]} for s in range(size + 2)}
    return problem({**P, size + 2: terminal(size + 2, 1)}, 0.5)


def ending(rng: Random, size: int) -> Case:
    return problem(model(rng, size, 1, ending=0.4), 0.5)


def plain_ending(rng: Random, size: int) -> Case:
    """State 1 is entered with `terminated`, and yet has a value of its own."""
    first, second = rng.randint(3, 4) + 0.0, rng.randint(7, 9) + 0.0
    P = {s: {0: [(1.0, s + 1, r, True)]} for s, r in enumerate([first, second])}
    return problem({**P, 2: terminal(2, 1)}, 0.98)


def plain_chain(rng: Random, size: int) -> Case:
    """One reward, which takes three sweeps or more to reach every state, in place or not."""
    P = {s: {0: [(1.0, s_next, 0.0, False)]} for s, s_next in [(0, 1), (1, 3), (2, 0)]}
    P[3] = {0: [(1.0, 4, 100.0 + 10 * reward(rng, 1), False)]}
    return problem({**P, 4: terminal(4, 1)}, 0.98, 0.5)


def slow(rng: Random, size: int) -> Case:
    """One state that takes over 250 sweeps to settle. Only a stop at `tol` suits every size."""
    scale = 100.0 ** (size - 1)
    return problem({0: {0: [(1.0, 0, rng.choice([2, 3]) * scale, False)]}}, 0.98, _COARSE * scale)


def no_future(rng: Random, size: int) -> Case:
    """With gamma = 0, which a stopping rule must not divide by."""
    return problem(model(rng, size, 1), 0.0)


def lone_loop(rng: Random, size: int) -> Case:
    """Small values and a small tol. One state of many keeps changing, so a mean change is small."""
    P = {s: terminal(s, 1) for s in range(size + 2)}
    P[1] = {0: [(1.0, 1, reward(rng, 1) / 1000, False)]}
    return problem(P, 0.6, 1e-6)


def with_policy(rng: Random, case: Case) -> Case:
    """The same problem with a policy to evaluate, which cycles through the actions."""
    P = case["P"]
    first = rng.randrange(len(P[0]))
    policy = np.array([(first + s) % len(P[s]) for s in P])
    return {"P": P, "policy": policy, "gamma": case["gamma"], "tol": case["tol"]}


def state_rewards(rng: Random, size: int, sign: int = 1) -> Case:
    n_states, n_actions = _shape(size)
    T = np.zeros((n_states, n_actions, n_states))
    for row in T.reshape(-1, n_states):
        count = rng.randint(2, min(n_states, 3))
        row[rng.sample(range(n_states), count)] = rng.choice(_CHANCES[count])
    sweeps = {1: 2, 4: 1, 5: 0}.get(size, 3)
    gamma = 0.0 if size == 6 else discount(rng)
    r = distinct(rng, (n_states,), sign) * (1000.5 if size == 3 else 1)
    return {"T": T, "r": r, "gamma": gamma, "sweeps": sweeps}


def long_state_rewards(rng: Random, size: int) -> Case:
    """`size` is the number of sweeps. Even the last one changes the values visibly."""
    return state_rewards(rng, 1) | {"gamma": 0.98, "sweeps": size}


def negative_state_rewards(rng: Random, size: int) -> Case:
    return state_rewards(rng, size, -1 if size < 3 else 0)


def plain_negative_state_rewards(rng: Random, size: int) -> Case:
    return _path([0.0, *(distinct(rng, (2,), -1) * 100.0 ** (size - 1))])


def ending_state_rewards(rng: Random, size: int) -> Case:
    case = state_rewards(rng, size)
    case["T"][rng.randrange(len(case["T"]))] = 0
    return case


def plain_ending_state_rewards(rng: Random, size: int) -> Case:
    return _path(distinct(rng, (size + 1,), 1).tolist())


def _path(r: list[float]) -> Case:
    """Each state leads to the one before, and state 0 is terminal. There are sweeps to spare."""
    T = np.eye(len(r), k=-1)[:, None, :]
    return {"T": T, "r": np.array(r), "gamma": 1.0, "sweeps": len(r) + 1}


def _shape(size: int) -> tuple[int, int]:
    """More states than actions or fewer. Only the smallest has as many."""
    return size + 1, {1: 2, 2: 2, 3: 5}.get(size, 3 if size < 10 else 6)


def terminal(s: int, n_actions: int) -> dict[int, list[Outcome]]:
    return {a: [(1.0, s, 0.0, True)] for a in range(n_actions)}


def problem(P: Model, gamma: float, tol: float = _COARSE) -> Case:
    return {"P": P, "gamma": gamma, "tol": tol}
