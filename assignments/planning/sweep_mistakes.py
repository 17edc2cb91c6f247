"""Known mistakes in the loops that sweep until their values settle."""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from assignments import named
from grader import Case, Mistake, swap
from reference.laws.planning import allowance
from reference.mdp import Model, Table
from reference.planning import action_values, policy_evaluation, q_value_iteration, value_iteration

from . import misreadings
from .backup_mistakes import (
    PARTIAL_SUMS,
    best_partial_sums,
    starts_at_constant,
)

Loop = Callable[..., Table]
Sweep = Callable[[Table], Table]

STARTS_AT_ZERO = (
    "max-starts-at-zero",
    "The search for the maximum starts from 0, or from the old value, so it is wrong when every "
    "value is negative.",
)
MEAN_FOR_MAX = ("mean-for-max", "The actions' values are averaged, but the best one is needed.")


def same_limit(case: Case, got: Table, expected: Table) -> bool:
    """Whether two loops tend to the same values. A wrong backup may contract as slowly as 0.8."""
    room = 2 * allowance(case, expected) + 8 * case["tol"]
    return bool((np.abs(got - expected) <= room).all())


def _in_place(sweep: Sweep, values: Table) -> Table:
    values = values.copy()
    for entry in np.ndindex(values.shape):
        values[entry] = sweep(values)[entry]
    return values


def _settling(loop: Loop, settle: Callable[[Sweep, Table, float], Table]) -> Loop:
    return swap(loop, _settle=lambda sweep, zeros, tol, _: settle(sweep, zeros, tol))


def _stopping(
    loop: Loop,
    stops: Callable[[int, Table, float], Any],
    order: Callable[[Sweep, Table], Table] = lambda sweep, values: sweep(values),
) -> Loop:
    """`stops` is given the number of sweeps so far, the changes in the last, and tol."""

    def settle(sweep: Sweep, values: Table, tol: float) -> Table:
        for sweeps in count(1):
            old, values = values, order(sweep, values)
            if stops(sweeps, values - old, tol):
                break
        return values

    return _settling(loop, settle)


def _changing_sweep(loop: Loop, change: Callable[[Sweep, Table], Table]) -> Loop:
    settle = loop.__globals__["_settle"]
    return swap(loop, _settle=lambda sweep, *rest: settle(lambda v: change(sweep, v), *rest))


def _after(loop: Loop, sweeps: int) -> Loop:
    return _stopping(loop, lambda done, change, tol: done == sweeps)


def _with_tolerance(loop: Loop, tol: float) -> Loop:
    return lambda *args: loop(*args[:-1], tol)


def _change_without_abs(loop: Loop) -> Mistake:
    def stops(done: int, change: Table, tol: float) -> Any:
        return change.max() < tol

    synchronous = _stopping(loop, stops)
    in_place = _stopping(loop, stops, _in_place)

    def fits(case: Case, values: Table) -> bool:
        tables = (variant(**case) for variant in (synchronous, in_place))
        return any(same_limit(case, values, table) for table in tables)

    return Mistake(
        "change-without-abs",
        "The change in a sweep is measured without its absolute value, so the loop stops while "
        "values are still falling.",
        synchronous,
        lambda evidence: all(fits(case, values) for case, values in evidence),
        only_in=["negative"],
    )


def _in_any(loop: Loop) -> list[Mistake]:
    first_sweeps = [_after(loop, 1), _settling(loop, lambda sweep, v, tol: _in_place(sweep, v))]
    shared_from_second = _settling(loop, lambda sweep, v, tol: _in_place(sweep, sweep(v)))
    return [
        *(m.made_in(loop) for m in [*misreadings.EVERYWHERE, *misreadings.IN_LOOPS]),
        *(
            Mistake(
                "stops-at-once",
                "The result is that of the first sweep or two. If the old and the new values are "
                "one array, the measured change is always zero, so copy it. Otherwise see that "
                "the loop goes on, and uses the new values.",
                wrong,
            )
            for wrong in [*first_sweeps, shared_from_second]
        ),
        *(
            Mistake(
                "fixed-number-of-sweeps",
                "The loop stops after a fixed number of sweeps, while values still change by "
                "more than tol.",
                _after(loop, sweeps),
                only_in=["tolerance"] if sweeps > 10 else ["values"],
            )
            for sweeps in (10, 50, 100, 200)
        ),
        *(
            Mistake(
                "fixed-tolerance",
                "The loop stops at a threshold of its own, not at the tol that it is given.",
                _with_tolerance(loop, tol),
                only_in=["tolerance"],
            )
            for tol in (1e-2, 1e-3, 1e-4)
        ),
        Mistake(
            "last-change-only",
            "Only the change in the last value is compared with tol. It takes the largest change "
            "in the whole sweep.",
            _stopping(loop, lambda done, change, tol: abs(change.flat[-1]) < tol),
        ),
        _change_without_abs(loop),
        Mistake(*named.INTEGER_TABLE, _changing_sweep(loop, lambda sweep, v: np.trunc(sweep(v)))),
    ]


def _wrong_maxima(using: Callable[[Callable[[Table], Table]], Loop]) -> list[Mistake]:
    """`using` makes the loop that takes a wrong function of Q in place of each row's maximum."""

    def above(floor: float) -> Loop:
        return using(lambda Q: Q.max(axis=1, initial=floor))

    return [
        Mistake(*STARTS_AT_ZERO, above(0), only_in=["negative"]),
        *starts_at_constant(
            above, lambda floor, case, got: same_limit(case, got, above(floor)(**case))
        ),
        Mistake(*named.TAKES_WORST_ACTION, using(lambda Q: Q.min(axis=1))),
        Mistake(*MEAN_FOR_MAX, using(lambda Q: Q.mean(axis=1))),
    ]


def _values_using(best: Callable[[Table], Table]) -> Loop:
    return swap(value_iteration, action_values=lambda *args: best(action_values(*args))[:, None])


def _action_values_using(best: Callable[[Table], Table]) -> Loop:
    return _changing_sweep(q_value_iteration, lambda sweep, Q: sweep(best(Q)[:, None]))


def _repeating_action(P: Model, gamma: float, tol: float) -> Table:
    columns = [policy_evaluation(P, np.full(len(P), a), gamma, tol) for a in P[0]]
    return np.stack(columns, axis=1)


def _ignoring_policy(loop: Loop) -> Mistake:
    return Mistake(
        "ignores-policy",
        "The values take in all of a state's actions, but only the action policy[s] counts.",
        lambda P, policy, gamma, tol: loop(P, gamma, tol),
    )


POLICY_EVALUATION = [
    *_in_any(policy_evaluation),
    _ignoring_policy(value_iteration),
    _ignoring_policy(_values_using(lambda Q: Q.mean(axis=1))),
]
VALUE_ITERATION = [
    *_in_any(value_iteration),
    *_wrong_maxima(_values_using),
    Mistake(
        *PARTIAL_SUMS, swap(value_iteration, action_values=best_partial_sums), only_in=["negative"]
    ),
    Mistake(
        "returns-policy",
        "The result is the best action of each state, but it must be the value of each state.",
        lambda *args: q_value_iteration(*args).argmax(axis=1),
    ),
]
Q_VALUE_ITERATION = [
    *_in_any(q_value_iteration),
    *_wrong_maxima(_action_values_using),
    Mistake(
        *named.TARGET_USES_SAME_ACTION,
        _repeating_action,
    ),
]
