"""Laws of planning, each of which shows its arithmetic."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from reference import planning
from reference.exact import Matrices
from reference.mdp import Model, Outcome, Table
from reference.precision import first_difference, number, rounding, term

Case = dict[str, Any]

# np.isclose and np.allclose take values this close to be equal, so a tie or a stop may be too.
_CLOSE = 1e-5
# Single precision adds less than this share of the largest value in one backup.
_ROUNDING = rounding(1)
_SHOWN = 8


def sums_rewards(case: Case, value: float) -> str | None:
    rewards, gamma = case["rewards"], case["gamma"]
    expected = planning.discounted_return(rewards, gamma)
    scale = planning.discounted_return([abs(r) for r in rewards], gamma)
    # A step rounds twice, which is an eighth of an update.
    if abs(value - expected) <= rounding(scale, len(rewards) / 8):
        return None
    said = f"It returned {number(value)}; expected {number(expected)}"
    if not rewards:
        return f"{said}, since there is nothing to add."
    terms = [number(rewards[0])]
    terms += [f"{number(gamma)}**{t} * {term(r)}" for t, r in enumerate(rewards) if t]
    if len(terms) > _SHOWN:
        terms[3:-1] = ["..."]
    return _with_working(f"{said}:", [f"{' + '.join(terms)} = {number(expected)}"])


def looks_ahead(case: Case, Q: Table) -> str | None:
    expected = planning.action_values(**case)
    entry = first_difference(Q, expected, rounding(largest_number(case["P"], case["V"])))
    if entry is None:
        return None
    s, a = entry
    return _with_working(
        f"{_returned('Q', entry, Q, expected)}, the sum over P[{s}][{a}]:",
        [_backup(case["P"][s][a], case["V"], case["gamma"])],
    )


def is_best(Q: Table, policy: Any, scale: float) -> Any:
    """For each state, whether its action is a best one, among values of up to that size."""
    return Q[np.arange(len(Q)), policy] >= Q.max(axis=1) - (_CLOSE + 2 * _ROUNDING) * scale


def is_greedy(case: Case, policy: Any) -> str | None:
    Q = planning.action_values(**case)
    right = is_best(Q, policy, largest_number(case["P"], case["V"]))
    if right.all():
        return None
    s = int(right.argmin())
    return _with_working(
        f"It returned policy[{s}] = {policy[s]}, but action {Q[s].argmax()} is worth more there:",
        _backups(case, s, case["V"]),
    )


def allowance(case: Case, values: Table) -> float:
    """How far a loop that stops at `tol` can be from the `values` that it tends to.

    A sweep is a gamma-contraction, so |V - V*| <= |sweep(V) - V| / (1 - gamma). That holds in place
    too, and for the sweep before the last.
    """
    change = case["tol"] + (_CLOSE + _ROUNDING) * largest_number(case["P"], values)
    return float(change / (1 - case["gamma"]))


def evaluates_policy(case: Case, V: Table) -> str | None:
    true = Matrices.of(case["P"]).policy_values(case["policy"], case["gamma"])
    entry = first_difference(V, true, allowance(case, true))
    if entry is None:
        return None
    (s,) = entry
    a = case["policy"][s]
    return _with_working(
        f"{_missed('V', entry, V, true, case)} The true values are V = {_row(true)}. With them, "
        f"V[{s}] equals the sum over P[{s}][{a}], since policy[{s}] = {a}:",
        [_backup(case["P"][s][a], true, case["gamma"])],
    )


def finds_optimal_values(case: Case, V: Table) -> str | None:
    true = Matrices.of(case["P"]).optimal_values(case["gamma"])
    entry = first_difference(V, true, allowance(case, true))
    if entry is None:
        return None
    return _with_working(
        f"{_missed('V', entry, V, true, case)} The true values are V = {_row(true)}. With them, "
        f"V[{entry[0]}] equals the largest of:",
        _backups(case, entry[0], true),
    )


def finds_optimal_action_values(case: Case, Q: Table) -> str | None:
    matrices = Matrices.of(case["P"])
    V = matrices.optimal_values(case["gamma"])
    true = matrices.action_values(V, case["gamma"])
    entry = first_difference(Q, true, allowance(case, true))
    if entry is None:
        return None
    s, a = entry
    return _with_working(
        f"{_missed('Q', entry, Q, true, case)} The largest true value in each row of Q is "
        f"{_row(V)}. With those, Q[{s}, {a}] equals the sum over P[{s}][{a}]:",
        [_backup(case["P"][s][a], V, case["gamma"])],
    )


def sweeps_state_rewards(case: Case, V: Table) -> str | None:
    T, r, gamma, sweeps = case.values()
    expected = planning.state_reward_value_iteration(**case)
    horizon = min(sweeps, 1 / (1 - gamma)) if gamma < 1 else sweeps
    entry = first_difference(V, expected, rounding(np.abs(r).max() * horizon, horizon))
    if entry is None:
        return None
    said, (s,) = _returned("V", entry, V, expected), entry
    if not sweeps:
        return f"{said}. With no sweep, V is still all zeros."
    history = {
        k: planning.state_reward_value_iteration(T, r, gamma, k)
        for k in range(max(sweeps - 3, 0), sweeps + 1)
    }
    sums = (
        " + ".join(
            f"{number(p)} * {term(v)}" for p, v in zip(row, history[sweeps - 1], strict=True) if p
        )
        for row in T[s]
    )
    future = f"max({', '.join(text or '0' for text in sums)})"
    return _with_working(
        f"{said}:",
        [
            *(f"after sweep {k}: V = {_row(values)}" for k, values in history.items() if k),
            f"sweep {sweeps} sets V[{s}] = {number(r[s])} + {number(gamma)} * {future}"
            f" = {number(expected[s])}",
        ],
    )


def largest_number(P: Model, values: Table) -> float:
    """The size of the largest number in a backup."""
    rewards = (abs(o[2]) for actions in P.values() for listed in actions.values() for o in listed)
    return float(max(*rewards, np.abs(values).max()))


def _returned(name: str, entry: tuple[int, ...], got: Table, expected: Table) -> str:
    label = f"{name}{list(entry)}"
    return f"It returned {label} = {number(got[entry])}; expected {number(expected[entry])}"


def _missed(name: str, entry: tuple[int, ...], got: Table, true: Table, case: Case) -> str:
    within = f"{case['tol'] / (1 - case['gamma']):.3g}"
    said = _returned(name, entry, got, _tidy(true))
    return f"{said}, to within tol / (1 - gamma) = {number(float(within))}."


def _backups(case: Case, s: int, V: Table) -> list[str]:
    return [f"action {a}: {_backup(o, V, case['gamma'])}" for a, o in case["P"][s].items()]


def _backup(outcomes: list[Outcome], V: Table, gamma: float) -> str:
    V = _tidy(V)
    terms = (
        f"{number(p)} * "
        + (term(r) if terminated else f"({number(r)} + {number(gamma)} * {term(V[s_next])})")
        for p, s_next, r, terminated in outcomes
    )
    value = planning.action_values({0: {0: outcomes}}, V, gamma)[0, 0]
    note = "  (nothing follows a terminated outcome)" * any(o[3] and V[o[1]] for o in outcomes)
    return f"{' + '.join(terms)} = {number(round(value, 10))}{note}"


def _tidy(values: Table) -> Table:
    """Without the 1e-16 that a solve leaves where the value is zero."""
    return values.round(12)


def _row(values: Table) -> str:
    return f"[{', '.join(map(number, _tidy(values)))}]"


def _with_working(sentence: str, lines: Iterable[str]) -> str:
    return f"{sentence}\n\n" + "\n".join(f"    {line}" for line in lines)
