"""Laws of learning a model and of prediction, each of which shows its arithmetic."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from reference.laws.arithmetic import averaged, block, mismatch, target
from reference.laws.loops import Working, explain_table
from reference.precision import first_difference, number, rounding, term
from reference.prediction import estimate_model, sample_average_values, td_update
from reference.replay import Case, Run, Table


def pack(T: Table, R: Table) -> Table:
    """A model as one array: each pair's shares, and then its reward."""
    return np.dstack([T, R])


def estimates_shares(case: Case, model: Table) -> str | None:
    T, _ = estimate_model(**case)
    entry = first_difference(model[..., :-1], T, rounding(1, _most_samples(case, 2)))
    if entry is None:
        return None
    verdict = mismatch("T", entry, model[entry], T[entry])
    if not (reached := [step[3] for step in _samples_of(case, entry[:2])]):
        return f"{verdict} {_never_tried(entry)}"
    hits = reached.count(entry[2])
    return (
        f"{verdict} Of the samples with s={entry[0]} and a={entry[1]}, terminated or not, the "
        f"share with s_next={entry[2]} is {hits} / {len(reached)}."
    )


def estimates_rewards(case: Case, model: Table) -> str | None:
    _, R = estimate_model(**case)
    tolerance = rounding(_largest_reward(case), _most_samples(case, 2))
    entry = first_difference(model[..., -1], R, tolerance)
    if entry is None:
        return None
    verdict = mismatch("R", entry, model[entry][-1], R[entry])
    if not (rewards := [step[2] for step in _samples_of(case, entry)]):
        return f"{verdict} {_never_tried(entry)}"
    return (
        f"{verdict} The samples with s={entry[0]} and a={entry[1]}, terminated or not, have the "
        f"mean reward {averaged(rewards)}."
    )


def estimates_model(case: Case, model: Table) -> str | None:
    return estimates_shares(case, model) or estimates_rewards(case, model)


def averages_samples(case: Case, values: Table) -> str | None:
    V, gamma = case["V"], case["gamma"]
    expected = sample_average_values(**case)
    tolerance = rounding(_largest_reward(case) + np.abs(V).max(), _most_samples(case, 1))
    entry = first_difference(values, expected, tolerance)
    if entry is None:
        return None
    verdict = mismatch("V", entry, values[entry], expected[entry])
    if not (own := _samples_of(case, entry)):
        return f"{verdict} No transition starts in state {entry[0]}, so it keeps its value."
    lines = [f"{step!s:<26}  {target(step[2], V[step[3]], step[4], gamma)}" for step in own]
    samples = [sample_average_values([step], V, gamma)[entry] for step in own]
    return (
        f"{verdict} Each sample of state {entry[0]} is r + gamma * V[s_next], with the given V:"
        f"\n\n{block(lines, f'mean = {averaged(samples)}')}"
    )


def updates_value(case: Case, value: float) -> str | None:
    expected = td_update(**case)
    scale = max(np.abs(case["V"][[case["s"], case["s_next"]]]).max(), abs(case["r"]))
    if abs(value - expected) <= rounding(scale):
        return None
    aim = "target = r" if case["terminated"] else "target = r + gamma * V[s_next]"
    sums = f"old + alpha * (target - old) = {_arithmetic(**case)}"
    return f"It returned {number(value)}; expected {number(expected)}:\n\n{block([aim, sums])}"


def updates_values(case: Case, run: Run) -> str | None:
    """The updates are judged along the steps that were taken, whatever the policy says."""
    if not run.episodes:
        return "It took no step in the environment."
    V: Any = [0.0] * len(run.table)
    for steps in run.episodes:
        for s, _, r, s_next, terminated, _ in steps:
            V[s] = td_update(V, s, r, s_next, terminated, case["alpha"], case["gamma"])
    entry = first_difference(run.table, V, run.tolerance(case))
    if entry is None:
        return None
    return explain_table("V", entry, run.table[entry], V[entry[0]], list(_working(case, run)))


def follows_policy(case: Case, run: Run) -> str | None:
    if not run.episodes:
        return "It took no step in the environment."
    policy = case["policy"].tolist()
    for episode, steps in enumerate(run.episodes, start=1):
        for t, (s, a, *_) in enumerate(steps, start=1):
            if a != policy[s]:
                return (
                    f"In step {t} of episode {episode} it took action {a} in state {s}; "
                    f"expected policy[{s}] = {policy[s]}."
                )
    return None


def _samples_of(case: Case, start: tuple[int, ...]) -> list[Any]:
    """The transitions of a state, or of a state and an action."""
    return [step for step in case["transitions"] if step[: len(start)] == start]


def _most_samples(case: Case, key_length: int) -> int:
    """A mean of that many samples has as many roundings."""
    return max(Counter(step[:key_length] for step in case["transitions"]).values())


def _largest_reward(case: Case) -> float:
    return float(max(abs(step[2]) for step in case["transitions"]))


def _never_tried(entry: tuple[int, ...]) -> str:
    return f"No transition has s={entry[0]} and a={entry[1]}, so T and R are zero for that pair."


def _working(case: Case, run: Run) -> Iterator[Working]:
    V: Any = [0.0] * len(run.table)
    for episode, steps in enumerate(run.episodes, start=1):
        for s, _, r, s_next, terminated, truncated in steps:
            said = f"episode {episode}: s={s} r={number(r)} s_next={s_next}"
            said += " terminated" * terminated + " truncated" * truncated
            step = V, s, r, s_next, terminated, case["alpha"], case["gamma"]
            yield (s,), f"{said:<41}  V[{s}] = {_arithmetic(*step)}"
            V[s] = td_update(*step)


def _arithmetic(
    V: Any, s: int, r: float, s_next: int, terminated: bool, alpha: float, gamma: float
) -> str:
    aim = number(r) if terminated else f"{number(r)} + {number(gamma)} * {term(V[s_next])}"
    new = td_update(V, s, r, s_next, terminated, alpha, gamma)
    return f"{number(V[s])} + {number(alpha)} * ({aim} - {term(V[s])}) = {number(new)}"
