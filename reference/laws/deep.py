"""Laws of deep Q-learning and REINFORCE, each of which shows its arithmetic.

A result is a sum of terms. Single precision moves it by a share of the terms' total size for each
operation, so a tolerance comes from the same formula with every number made positive.
"""

from typing import Any

import numpy as np

from reference import deep
from reference.laws.arithmetic import added, averaged, block, mismatch, target
from reference.precision import first_difference, number, rounding, term
from reference.replay import Case, Table

_PER_OPERATION = float(np.finfo(np.float32).eps)


def gives_targets(case: Case, y: Table) -> str | None:
    expected = deep.dqn_targets(**case)
    sizes = np.abs(case["rewards"]) + np.abs(case["next_q"]).max(axis=1)
    entry = first_difference(y, expected, _room(sizes.max(), 0))
    if entry is None:
        return None
    (row,) = entry
    formula = f"rewards[{row}] + gamma * max(next_q[{row}]) = " * (not case["terminated"][row])
    sums = f"y[{row}] = {formula}{_target(case, case['next_q'], row)}"
    return f"{mismatch('y', entry, y[row], expected[row])}\n\n{block([sums])}"


def gives_loss(case: Case, loss: float) -> str | None:
    q, next_q, actions = case["q"], case["next_q"], case["actions"]
    expected = deep.dqn_loss(**case)
    sizes = _error_sizes(case, np.abs(q), np.abs(next_q))
    if abs(loss - expected) <= _room(np.mean(sizes**2), len(q)):
        return None
    y, chosen = _targets(case, next_q), deep.chosen_values(q, actions)
    squares = ((y - chosen) ** 2).tolist()
    lines = [
        f"row {row}: y = {_target(case, next_q, row)}, and (y - q[{row}, {a}])^2 = "
        f"({number(y[row])} - {term(chosen[row])})^2 = {number(squares[row])}"
        for row, a in enumerate(actions)
    ]
    working = block(lines, f"loss = {averaged(squares)}")
    return f"It returned {number(loss)}; expected {number(expected)}:\n\n{working}"


def gives_gradient(case: Case, gradient: Table) -> str | None:
    W, states, next_states = case["W"], case["states"], case["next_states"]
    expected = deep.dqn_gradient(**case)
    sizes = _error_sizes(case, np.abs(states) @ np.abs(W), np.abs(next_states) @ np.abs(W))
    scale = 2 * np.mean(np.abs(states).max(axis=1) * sizes)
    entry = first_difference(gradient, expected, _room(scale, sum(states.shape)))
    if entry is None:
        return None
    j, a = entry
    verdict = mismatch("gradient", entry, gradient[entry], expected[entry])
    rows = np.flatnonzero(case["actions"] == a)
    if not len(rows):
        return f"{verdict} No row took action {a}, and y is constant, so column {a} is zero."
    q, next_q = states @ W, next_states @ W
    y = _targets(case, next_q)
    terms = -2 * (y - q[:, a]) * states[:, j]
    lines = []
    for i in rows:
        lines += [
            f"row {i}: q = {_row(q[i])}, next_q = {_row(next_q[i])}, "
            f"y = {_target(case, next_q, i)}",
            f"       -2 * ({number(y[i])} - {term(q[i, a])}) * {term(states[i, j])} = "
            f"{number(terms[i])}",
        ]
    total = f"gradient[{j}, {a}] = ({added(terms[rows].tolist())}) / {len(q)}"
    return (
        f"{verdict} Each row i that took action {a} adds -2 * (y - q[{a}]) * states[i, {j}], and "
        f"the sum is divided by B:\n\n{block(lines, f'{total} = {number(expected[entry])}')}"
    )


def gives_policy_gradient(case: Case, gradient: Table) -> str | None:
    expected = deep.reinforce_gradient(**case)
    entry = first_difference(gradient, expected, _policy_room(case))
    if entry is None:
        return None
    state, action = entry
    verdict = mismatch("gradient", entry, gradient[entry], expected[entry])
    episode, gamma = case["episode"], case["gamma"]
    pi = deep.softmax(case["theta"])[state]
    G = deep.returns_from([r for *_, r in episode], gamma)
    lines, terms = [], []
    for t, (s, a, r) in enumerate(episode):
        if s == state:
            last = t == len(episode) - 1
            own_return = (
                f"{number(r)} (the last reward)" if last else target(r, G[t + 1], False, gamma)
            )
            terms.append(gamma**t * G[t] * deep.log_policy_gradient(pi, a)[action])
            lines.append(
                f"t={t} a={a}: G_{t} = {own_return}, and {number(gamma)}^{t} * {term(G[t])} * "
                f"({int(a == action)} - {number(pi[action])}) = {number(terms[-1])}"
            )
    if not terms:
        return f"{verdict} No step is in state {state}, so its row is zero."
    total = [f"sum = {added(terms)} = {number(expected[entry])}"] * (len(terms) > 1)
    return (
        f"{verdict} In state {state}, pi = softmax(theta[{state}]) = {_row(pi)}. Each step in it "
        f"adds gamma^t * G_t * ((1 if a == {action} else 0) - pi[{action}]), "
        f"where G_t = r + gamma * G_(t+1):\n\n{block(lines, *total)}"
    )


def gives_either_policy_gradient(case: Case, gradient: Table) -> str | None:
    """With or without the factor gamma ** t, which is a convention."""
    if complaint := gives_policy_gradient(case, gradient):
        without = deep.reinforce_gradient(**case, discount_steps=False)
        if first_difference(gradient, without, _policy_room(case)) is not None:
            return complaint
    return None


def _room(scale: float, operations: float) -> float:
    return float(rounding(scale) + operations * _PER_OPERATION * scale)


def _policy_room(case: Case) -> float:
    """Rounding theta moves a chance by a share that grows with theta."""
    theta, episode = case["theta"], case["episode"]
    sizes = deep.returns_from([abs(r) for *_, r in episode], case["gamma"])
    rows = np.bincount([s for s, *_ in episode], weights=sizes)
    return _room(rows.max(), 2 * len(episode) + np.abs(theta).max() + theta.shape[1])


def _error_sizes(case: Case, q: Table, next_q: Table) -> Any:
    return np.abs(case["rewards"]) + next_q.max(axis=1) + deep.chosen_values(q, case["actions"])


def _targets(case: Case, next_q: Table) -> Table:
    return deep.dqn_targets(case["rewards"], next_q, case["terminated"], case["gamma"])


def _target(case: Case, next_q: Table, row: int) -> str:
    return target(case["rewards"][row], next_q[row].max(), case["terminated"][row], case["gamma"])


def _row(values: Table) -> str:
    return f"[{', '.join(map(number, values))}]"
