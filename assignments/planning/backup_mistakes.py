"""Known mistakes in one backup: `action_values` and `greedy_policy`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from assignments import named
from grader import Case, Evidence, Mistake, swap
from reference.laws.planning import is_best, largest_number
from reference.mdp import Outcome, Table
from reference.planning import action_values

from . import misreadings

Lookahead = Callable[..., Table]

PARTIAL_SUMS = (
    "max-over-partial-sums",
    "Actions are compared inside the loop over outcomes, before each sum is complete.",
)
_FLOORS = (-1, -10, -99, -100, -999, -1000, -9999, -10_000, -99_999, -100_000, -999_999, -1_000_000)


def starts_at_constant(
    above: Callable[[float], Callable[..., Any]],
    fits: Callable[[float, Case, Any], bool],
    floors: Sequence[float] = _FLOORS,
    symptom: str | None = None,
) -> list[Mistake]:
    """`above(floor)` makes the mistake, and `fits` says whether a result shows that floor."""

    def recognise(evidence: Evidence) -> bool:
        # Negative results rule out most floors at once.
        lowest_first = sorted(evidence, key=lambda pair: np.min(pair[1]))
        fitting = (all(fits(floor, *pair) for pair in lowest_first) for floor in floors)
        # Code that fails on every call has some other fault, whatever its error is.
        return bool(evidence) and any(fitting)

    text = (
        "The search for the best value starts from a constant, so it finds no action when every "
        "value is below that. Start from the first value or from minus infinity."
    )
    return [
        Mistake("best-starts-at-constant", text, above(floor), recognise, symptom, ["negative"])
        for floor in (max(floors), min(floors))
    ]


def _terms(outcomes: list[Outcome], V: Table, gamma: float) -> list[float]:
    return [action_values({0: {0: [outcome]}}, V, gamma).item() for outcome in outcomes]


def _adding(total: Callable[[list[float]], float]) -> Lookahead:
    return swap(action_values, _expected_value=lambda *args: total(_terms(*args)))


def _cut_at_each_step(terms: list[float]) -> float:
    return [*accumulate(terms, lambda total, term: int(total + term), initial=0.0)][-1]


best_partial_sums = _adding(lambda terms: max(accumulate(terms)))
_MISREADINGS = [*misreadings.EVERYWHERE, *misreadings.IN_ONE_BACKUP]

ACTION_VALUES = [
    *(misreading.made_in(action_values) for misreading in _MISREADINGS),
    Mistake(*named.INTEGER_TABLE, lambda *args: np.trunc(action_values(*args))),
    Mistake(*named.INTEGER_TABLE, _adding(_cut_at_each_step)),
]


def _is_greedy_for(lookahead: Lookahead, evidence: Evidence) -> bool:
    """Any of the actions that tie under the wrong values fits."""
    return all(
        is_best(lookahead(*case.values()), policy, largest_number(case["P"], case["V"])).all()
        for case, policy in evidence
    )


def _greedy(id: str, text: str, lookahead: Lookahead, only_in: Any = ()) -> Mistake:
    def wrong(*args: Any) -> Any:
        return lookahead(*args).argmax(axis=1)

    return Mistake(id, text, wrong, partial(_is_greedy_for, lookahead), only_in=only_in)


def _greedy_misreadings() -> list[Mistake]:
    mistakes = [
        _greedy(m.id, m.text, m.applied_to(action_values), m.only_in)
        for m in _MISREADINGS
        # This one ties most actions, so a policy says too little about it.
        if m.id != "reward-not-from-model"
    ]
    undiscounted, discounted, *others = mistakes

    def only_discounted(evidence: Evidence) -> bool:
        """The two rank actions alike, except that with gamma = 0 this one ties them all."""
        fits = [m.recognise and m.recognise(evidence) for m in (undiscounted, discounted)]
        return fits == [False, True]

    return [undiscounted, replace(discounted, recognise=only_discounted), *others]


def _values_above(floor: float, *args: Any) -> Table:
    """A search that finds nothing above the floor stays with action 0."""
    Q = action_values(*args)
    Q[Q.max(axis=1) <= floor, 1:] = -np.inf
    return Q


GREEDY_POLICY = [
    *_greedy_misreadings(),
    *starts_at_constant(
        lambda floor: lambda *args: _values_above(floor, *args).argmax(axis=1),
        lambda floor, *pair: _is_greedy_for(partial(_values_above, floor), [pair]),
        floors=(0, *_FLOORS),
        symptom=r"It gave -1 as an action|with None at|NoneType|UnboundLocalError",
    ),
    _greedy(*named.TAKES_WORST_ACTION, lambda *args: -action_values(*args)),
    _greedy(*PARTIAL_SUMS, best_partial_sums, ["negative"]),
]
