"""The model loop with one part changed, and the changes that students make."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from assignments.harness.recording import RecordingEnv, World
from assignments.loops import (
    Altered,
    Loop,
    merge_flags,
)
from grader import Case, Evidence, swap
from reference import control
from reference.laws.control import Learner
from reference.replay import Run, last_action_guesses


@dataclass
class Parts:
    """What one run of the model loop is made of. A mistake replaces some of it."""

    env: Any
    choose: Callable[..., int]
    update: Callable[..., float]
    memory: dict[str, Any] = field(default_factory=dict)

    @property
    def step_number(self) -> int:
        """How many steps of this episode have been taken."""
        return int(self.env.unwrapped.position[1])


Change = Callable[[Parts], None]


@dataclass(frozen=True)
class Variant:
    loop: Loop
    learner: Learner
    change: Change

    def __call__(self, env: Any, *args: Any, choose: Any = None, **extras: Any) -> Any:
        name = "sarsa_update" if self.learner.on_policy else "q_learning_update"
        parts = Parts(env, choose or control.epsilon_greedy, getattr(control, name))
        self.change(parts)
        loop = swap(self.loop, epsilon_greedy=parts.choose, **{name: parts.update})
        return loop(parts.env, *args, **extras)

    def gives_tables(self, evidence: Evidence) -> bool:
        """NaN marks the entries that a mistake leaves open, but some must be left to compare."""
        compared = False
        for case, run in evidence:
            for last_actions in self._lasts(run):
                table = self._follow(case, run, last_actions)
                if run.has_table(case, np.where(np.isnan(table), run.table, table)):
                    compared |= bool(np.nan_to_num(table).any())
                    break
            else:
                return False
        return compared

    def _lasts(self, run: Run) -> Any:
        return last_action_guesses(run) if self.learner.on_policy else [()]

    def _follow(self, case: Case, run: Run, last_actions: tuple[int, ...]) -> Any:
        env = RecordingEnv(World(**case["env"]), len(run.episodes))

        def as_the_student(*_: Any, **__: Any) -> int:
            episode, t = env.position
            steps = run.episodes[episode]
            return steps[t][1] if t < len(steps) else last_actions[episode]

        return self(env, len(run.episodes), case["alpha"], case["gamma"], 0, choose=as_the_student)


def replacing(**parts: Any) -> Change:
    return lambda own: vars(own).update(parts)


def merging_flags(parts: Parts) -> None:
    parts.env = Altered(parts.env, merge_flags)


def skipping_last_update(parts: Parts) -> None:
    update = parts.update
    parts.update = lambda Q, s, a, *rest: Q[s, a] if rest[-3] else update(Q, s, a, *rest)


def skipping_any_last_update(parts: Parts) -> None:
    merging_flags(parts)
    skipping_last_update(parts)


def staying_in_start_state(parts: Parts) -> None:
    update = parts.update

    def stale(Q: Any, s: int, a: int, *rest: Any) -> float:
        if parts.step_number == 1:
            parts.memory["start"] = s
        start = parts.memory["start"]
        Q[start, a] = update(Q, start, a, *rest)
        return float(Q[s, a])

    parts.update = stale


def rewarding_late(terminal_value: Callable[[float], float]) -> Change:
    """Each update gets the reward before its own, and the last goes into the terminal row."""

    def change(parts: Parts) -> None:
        update = parts.update

        def late(Q: Any, s: int, a: int, r: float, s_next: int, *rest: Any) -> float:
            earlier = parts.memory["r"] if parts.step_number > 1 else 0.0
            parts.memory["r"] = r
            if rest[-3]:
                Q[s_next] = terminal_value(r)
            return update(Q, s, a, earlier, s_next, *rest[:-3], False, *rest[-2:])

        parts.update = late

    return change


def exploring_first_step_only(parts: Parts) -> None:
    choose = parts.choose
    parts.choose = lambda Q, s, epsilon, rng: choose(Q, s, epsilon * (parts.step_number == 0))


def choosing_before_update(parts: Parts) -> None:
    choose, update = parts.choose, parts.update

    def remembering(Q: Any, *rest: Any) -> float:
        parts.memory["Q"] = Q.copy()
        return update(Q, *rest)

    parts.update = remembering
    parts.choose = lambda Q, s, epsilon, rng: choose(
        parts.memory["Q"] if parts.step_number else Q, s, epsilon
    )


def drawing_again(parts: Parts) -> None:
    choose, update = parts.choose, parts.update

    def remembering(Q: Any, s: int, epsilon: float, rng: Any) -> int:
        parts.memory["epsilon"] = epsilon
        return choose(Q, s, epsilon)

    parts.choose = remembering
    parts.update = lambda Q, s, a, r, s_next, _, *rest: update(
        Q, s, a, r, s_next, choose(Q, s_next, parts.memory["epsilon"]), *rest
    )
