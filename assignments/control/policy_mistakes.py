"""Known mistakes in choosing an action. Their results are random, so counts recognise them."""

import random
from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from assignments import named
from grader import Case, Evidence, Mistake
from reference.control import epsilon_greedy
from reference.laws.control import drawn_choices, draws_epsilon_greedily
from reference.laws.exploration import Choices, find_surprise


class Policy(NamedTuple):
    id: str
    text: str
    chances: Callable[[Any, Any], Any]
    """For rows of values and an epsilon, each action's chance. What is left goes to the best."""
    is_blind: bool = False
    """Whether the values play no part, so that the worst action is taken as often as any."""

    def choose(self, Q: Any, s: int, epsilon: float, rng: Any = None) -> int:
        chances = np.ravel(self.chances(Q[s][None], epsilon)).tolist()
        chances *= len(Q[s]) // len(chances)
        if min(chances) < 0:
            raise ValueError("probabilities are not non-negative")
        chances[Q[s].argmax()] += 1 - sum(chances)
        return bisect(list(accumulate(chances[:-1])), np.random.random())

    def explains(self, choices: Choices, *epsilons: Any) -> bool:
        """Whether these choices fit it, with an epsilon anywhere between those given."""
        chances = np.array([self.chances(choices.values, epsilon) for epsilon in epsilons])
        views = [choices, *[replace(choices, values=-choices.values)] * self.is_blind]
        return not any(find_surprise(v, chances.min(axis=0), chances.max(axis=0)) for v in views)

    def explains_draws(self, evidence: Evidence) -> bool:
        return all(self.explains(drawn_choices(c, drawn), c["epsilon"]) for c, drawn in evidence)


def _among_first(count: int) -> Callable[[Any, Any], Any]:
    return lambda values, epsilon: (np.arange(values.shape[1]) < count) * epsilon / count


def _by_weight(weights: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    def chances(values: Any, epsilon: float) -> Any:
        shares = weights(values) / weights(values).sum(axis=1, keepdims=True)
        return (1 - epsilon) * shares + epsilon / values.shape[1]

    return chances


EPSILON_GREEDY_POLICY = Policy("", "", lambda values, epsilon: epsilon / values.shape[1])

POLICIES = [
    Policy(
        "epsilon-swapped",
        "Exploring and exploiting are swapped: epsilon is the chance to explore, not to exploit.",
        lambda values, epsilon: (1 - epsilon) / values.shape[1],
    ),
    Policy(
        "never-explores",
        "A best action is taken every time, whatever epsilon is.",
        lambda values, epsilon: 0.0,
    ),
    Policy(
        "always-random",
        "A random action is taken every time, whatever epsilon is.",
        lambda values, epsilon: 1 / values.shape[1],
        is_blind=True,
    ),
    Policy(
        "last-action-left-out",
        "The random draw never gives the last action. NumPy's upper bounds are exclusive.",
        lambda values, epsilon: _among_first(values.shape[1] - 1)(values, epsilon),
    ),
    Policy(
        "explores-only-other-actions",
        "The random draw leaves out the best action, but it must be uniform over all actions.",
        lambda values, epsilon: epsilon / (values.shape[1] - 1),
    ),
]

_FROM_CONSTANT = (
    "best-starts-at-constant",
    "The search for the best value starts from a constant, so it finds no action when every "
    "value is below that. Start from the first value or from minus infinity.",
)


def _first_if(finds_none: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    def chances(values: Any, epsilon: Any) -> Any:
        stuck = finds_none(values.max(axis=1, keepdims=True)) & (np.arange(values.shape[1]) == 0)
        return epsilon / values.shape[1] + (1 - epsilon) * stuck

    return chances


LOOP_POLICIES = [
    *POLICIES,
    Policy(*_FROM_CONSTANT, _first_if(lambda best: best <= 0)),
    Policy(*_FROM_CONSTANT, _first_if(lambda best: best < 0)),
]

_BY_VALUE = (
    "samples-by-value",
    "When it does not explore it still draws, with chances that follow the values. It must "
    "take a best action.",
)


def _mistake(policy: Policy, symptom: str | None = None) -> Mistake:
    return Mistake(policy.id, policy.text, policy.choose, policy.explains_draws, symptom)


def _fixed_range(count: int) -> Mistake:
    policy = Policy(
        "fixed-number-of-actions",
        "The random draw is from a fixed range, not from as many actions as Q has.",
        _among_first(count),
    )

    def wrong(Q: Any, s: int, epsilon: float) -> int:
        explores = np.random.random() < epsilon
        return np.random.randint(count) if explores else epsilon_greedy(Q, s, 0)

    def recognise(evidence: Evidence) -> bool:
        explored = any(case["epsilon"] for case, _ in evidence)
        return explored and policy.explains_draws(evidence)

    return Mistake(policy.id, policy.text, wrong, recognise, r"It gave \d+ as an action")


def _best_above(floor: float, fallback: int | None) -> Callable[..., int | None]:
    def wrong(Q: Any, s: int, epsilon: float) -> int | None:
        if np.random.random() < epsilon:
            return epsilon_greedy(Q, s, 1)
        return epsilon_greedy(Q, s, 0) if Q[s].max() > floor else fallback

    return wrong


def _fails_on_negative_rows_only(evidence: Evidence) -> bool:
    def fits(case: Case, drawn: list[int]) -> bool:
        ends = ({0}, {case["Q"].shape[1] - 1})
        stuck = case["Q"][case["s"]].max() <= 0 and set(drawn) in ends
        return stuck or not draws_epsilon_greedily(case, drawn)

    return all(fits(case, drawn) for case, drawn in evidence)


def _ties_by_index(Q: Any, s: int, epsilon: float) -> int:
    if np.random.random() < epsilon:
        return epsilon_greedy(Q, s, 1)
    return int(np.random.choice(np.flatnonzero(Q[s] == np.argmax(Q[s]))))


def _only_explores(evidence: Evidence) -> bool:
    """Whether it crashed wherever it looked for a best action, and explored rightly."""
    exploring = [(case, drawn) for case, drawn in evidence if case["epsilon"] == 1]
    others = (case["Q"][case["s"]] for case, _ in evidence if case["epsilon"] < 1)
    return (
        bool(exploring)
        and all(row.argmax() in row for row in others)
        and not any(draws_epsilon_greedily(case, drawn) for case, drawn in exploring)
    )


def _reseeded(Q: Any, s: int, epsilon: float) -> int:
    rng = random.Random(0)
    return rng.randrange(len(Q[s])) if rng.random() < epsilon else epsilon_greedy(Q, s, 0)


def _repeats_itself(evidence: Evidence) -> bool:
    """Each call repeats one action: a best one if it may not explore, and somewhere a worse one."""
    worse = {c["epsilon"] for c, drawn in evidence if drawn_choices(c, drawn).chose_worse.any()}
    return all(len(set(drawn)) == 1 for _, drawn in evidence) and bool(worse) and 0 not in worse


def _worst(Q: Any, s: int, epsilon: float) -> int:
    return epsilon_greedy(-Q, s, epsilon)


_EMPTY_CHOICE = r"cannot be empty|empty sequence|index 0 is out of bounds for axis 0 with size 0"

EPSILON_GREEDY = [
    *map(_mistake, POLICIES),
    _mistake(Policy(*_BY_VALUE, _by_weight(lambda v: np.exp(v - v.max(axis=1, keepdims=True))))),
    _mistake(Policy(*_BY_VALUE, _by_weight(lambda v: v)), symptom="robabilities|weights"),
    *map(_fixed_range, (2, 3, 4)),
    *(
        Mistake(
            *_FROM_CONSTANT,
            wrong,
            _fails_on_negative_rows_only,
            symptom=rf"It gave (None|-1) as an action|UnboundLocalError|{_EMPTY_CHOICE}",
            only_in=["negative"],
        )
        for wrong in (_best_above(0, 0), _best_above(-1000, None))
    ),
    Mistake(
        "ties-compare-index",
        "The search for ties compares the values with the best action's index, not its value.",
        _ties_by_index,
        _only_explores,
        symptom=rf"(?s)({_EMPTY_CHOICE}).*argmax",
    ),
    Mistake(
        "reseeds-every-call",
        "A generator is seeded inside the function, so every call draws the same numbers.",
        _reseeded,
        _repeats_itself,
    ),
    Mistake(
        *named.TAKES_WORST_ACTION,
        _worst,
        lambda evidence: (
            not any(draws_epsilon_greedily(c | {"Q": -c["Q"]}, drawn) for c, drawn in evidence)
        ),
    ),
]
