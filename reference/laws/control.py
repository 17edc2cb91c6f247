"""Laws of control, each of which shows its arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from reference.control import offline_q_learning, q_learning_update, sarsa_update
from reference.laws.exploration import Choices, find_surprise
from reference.laws.loops import SHORT_RUN, Working, explain_table
from reference.precision import first_difference, number, rounding, term
from reference.replay import Case, Run, Step, Table, replay, right_replay

FIRST_STEPS = "first steps of an episode"
_MAY_DIFFER = "It explores at random, so another run may take other steps."
HIGHEST_FLOOR = 0.1
"""A decaying epsilon may be kept from falling below a floor, of up to this."""


def drawn_choices(case: Case, actions: Sequence[int]) -> Choices:
    return Choices(np.tile(case["Q"][case["s"]], (len(actions), 1)), np.array(actions))


def draws_epsilon_greedily(case: Case, actions: Sequence[int]) -> str | None:
    row = case["Q"][case["s"]]
    surprise = find_surprise(drawn_choices(case, actions), case["epsilon"] / len(row))
    if surprise is None:
        return None
    if surprise.impossible_step is not None:
        return f"It returned {actions[surprise.impossible_step]}, but {_best(case['s'], row)}."
    counts = np.bincount(actions, minlength=len(row))
    share = case["epsilon"] / len(row)
    best = row == row.max()
    expected = len(actions) * (share + (1 - case["epsilon"]) * best / best.sum())
    table = [("action", np.arange(len(row))), ("times returned", counts), ("expected", expected)]
    lines = [f"    {name:<15}" + "".join(f"{n:>6.0f}" for n in cells) for name, cells in table]
    return "\n".join([f"{surprise} {_chance(len(row))}", "", *lines])


def updates_entry(case: Case, value: float) -> str | None:
    """Judges `sarsa_update` if the case has an `a_next`, else `q_learning_update`."""
    expected = (sarsa_update if "a_next" in case else q_learning_update)(**case)
    scale = max(np.abs(case["Q"][[case["s"], case["s_next"]]]).max(), abs(case["r"]))
    if abs(value - expected) <= rounding(scale):
        return None
    future = "Q[s_next, a_next]" if "a_next" in case else "max(Q[s_next])"
    target = "r" if case["terminated"] else f"r + gamma * {future}"
    return (
        f"It returned {number(value)}; expected {number(expected)}:\n\n"
        f"    target = {target}\n"
        f"    old + alpha * (target - old) = {_arithmetic(**case)}"
    )


def learns_from_log(case: Case, table: Table) -> str | None:
    expected = offline_q_learning(**case)
    steps: list[Any] = [(*transition, False) for transition in case["transitions"]]
    scale = max([np.abs(expected).max(), *(abs(step[2]) for step in steps)])
    entry = first_difference(table, expected, rounding(scale, min(len(steps), 10) * case["passes"]))
    if entry is None:
        return None
    run = Run(table, [steps] * case["passes"])
    return explain_table(
        "Q", entry, table[entry], expected[entry], _working(case, run, [], "pass", entry)
    )


@dataclass(frozen=True)
class Learner:
    """The laws of a Q-learning loop, or with `on_policy` of a SARSA loop."""

    on_policy: bool

    def updates_table(self, case: Case, run: Run) -> str | None:
        if not run.episodes:
            return "It took no step in the environment."
        right = right_replay(case, run, self.on_policy)
        entry = first_difference(run.table, right.table, run.tolerance(case))
        if entry is None:
            return None
        steps = _working(case, run, right.next_actions, "episode", entry)
        said = explain_table("Q", entry, run.table[entry], right.table[entry], steps)
        return f"{said}\n\n{_MAY_DIFFER}" if case["epsilon"] else said

    def explores(self, case: Case, run: Run) -> str | None:
        if 2 * len(run.episodes) < case["episodes"]:
            return f"It played {len(run.episodes)} episodes, too few to show how it explores."
        choices = self.choices(case, run)
        n_actions = run.table.shape[1]
        least, most = epsilon_bounds(case, run)
        surprise = find_surprise(choices, least / n_actions, most / n_actions)
        if surprise is None:
            return None
        if (step := surprise.impossible_step) is None:
            return f"{surprise} {_chance(n_actions)}"
        s, a, *_ = list(chain(*run.episodes))[step]
        right = right_replay(case, run, self.on_policy)
        episode = _episode_of(run, step)
        so_far = Run(run.table, run.episodes[: episode + 1])
        t = step - sum(map(len, run.episodes[:episode]))
        before = _working(case, so_far, right.next_actions, "episode")[:step][-6:]
        return (
            f"In step {t + 1} of episode {episode + 1} it took action {a} in state {s}. When that "
            f"was to be chosen, {_best(s, choices.values[step])}. The steps before it:\n\n"
            + "\n".join(f"    {line}" for _, line in before)
        )

    def choices(self, case: Case, run: Run, chooses_early: bool = False) -> Choices:
        """Each action, with the right table's values at the time when it is to be chosen."""
        right = right_replay(case, run, self.on_policy)
        if chooses_early:
            right = replay(case, run, right.next_actions, chooses_early=True)
        values = np.fromiter(chain.from_iterable(right.seen), float).reshape(run.steps, -1)
        states, actions = (
            np.fromiter(map(itemgetter(k), chain(*run.episodes)), int) for k in (0, 1)
        )
        first = np.zeros(run.steps, dtype=bool)
        first[np.cumsum([0, *map(len, run.episodes[:-1])])] = True
        stayed = (states == np.roll(states, 1)) & ~first
        demoted = np.roll(actions, 1) != values.argmax(axis=1)
        groups = {FIRST_STEPS: first, "choices just after a self-loop": stayed & demoted}
        return Choices(values, actions, run.tolerance(case), groups)


def epsilon_bounds(case: Case, run: Run, decays: Any = None) -> tuple[Any, Any]:
    """The least and the most that epsilon may be. If it decays, with a row for each step.

    `decays` is how often it has done so before each step: by default, once in each episode.
    """
    if "decay" not in case:
        return case["epsilon"], case["epsilon"]
    if decays is None:
        decays = np.repeat(np.arange(len(run.episodes)), [len(steps) for steps in run.episodes])
    decayed = case["epsilon"] * case["decay"] ** decays[:, None]
    return decayed * case["decay"], np.maximum(decayed, HIGHEST_FLOOR)


def _chance(n_actions: int) -> str:
    return (
        f"Exploring gives each of the {n_actions} actions the chance epsilon / {n_actions}, "
        "and nothing else may pick a worse one."
    )


def _best(s: int, row: Any) -> str:
    values = ", ".join(map(number, row))
    return f"Q[{s}] was [{values}], and with epsilon = 0 only a best action may be chosen"


def _episode_of(run: Run, step: int) -> int:
    return int(np.searchsorted(np.cumsum([len(steps) for steps in run.episodes]), step, "right"))


def _working(
    case: Case, run: Run, next_actions: list[int], unit: str, entry: tuple[int, ...] | None = None
) -> list[Working]:
    """Each step written out. Writing is slow, so in a long run only those of a given `entry`."""
    lines: list[Working] = []
    wanted = entry if run.steps > SHORT_RUN else None

    def write(Q: Any, episode: int, step: Step, a_next: int | None) -> None:
        s, a, r, s_next, terminated, truncated = step
        if wanted and wanted != (s, a):
            lines.append(((s, a), ""))
            return
        said = f"{unit} {episode + 1}: s={s} a={a} r={number(r)} s_next={s_next}"
        if a_next is not None and not terminated:
            said += f" a_next={a_next}" + " (or any other)" * truncated
        said += " terminated" * terminated + " truncated" * truncated
        sums = _arithmetic(Q, s, a, r, s_next, terminated, case["alpha"], case["gamma"], a_next)
        lines.append(((s, a), f"{said:<45}  Q[{s}, {a}] = {sums}"))

    replay(case, run, next_actions, watch=write)
    return lines


def _arithmetic(
    Q: Any,
    s: int,
    a: int,
    r: float,
    s_next: int,
    terminated: bool,
    alpha: float,
    gamma: float,
    a_next: int | None = None,
) -> str:
    if a_next is None:
        a_next = max(range(len(Q[s_next])), key=Q[s_next].__getitem__)
    new = sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma)
    future = "" if terminated else f" + {number(gamma)} * {term(Q[s_next][a_next])}"
    old = Q[s][a]
    return f"{number(old)} + {number(alpha)} * ({number(r)}{future} - {term(old)}) = {number(new)}"
