"""Known mistakes in a Q-learning or SARSA loop.

Each is the model loop with one part changed. One that changes the table is recognised by making
it take the student's actions; one that changes the actions, by counting them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from assignments.harness.recording import RecordingEnv, World
from assignments.loops import (
    TIME_LIMIT_AS_TERMINAL,
    Altered,
    Loop,
    environment_mistakes,
    merge_flags,
)
from grader import Case, Evidence, Mistake, swap
from reference import control
from reference.laws.control import FIRST_STEPS, Learner, epsilon_bounds
from reference.laws.exploration import Choices
from reference.replay import Run, last_action_guesses, replay, right_replay

from .policy_mistakes import EPSILON_GREEDY_POLICY, LOOP_POLICIES
from .update_mistakes import (
    IN_Q_LEARNING_LOOP,
    IN_SARSA_LOOP,
    SHARED_ROWS,
    has_equal_rows,
    in_every_row,
)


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
        return all(
            any(run.has_table(case, self._follow(case, run, last)) for last in self._lasts(run))
            for case, run in evidence
        )

    def _lasts(self, run: Run) -> Any:
        return last_action_guesses(run) if self.learner.on_policy else [()]

    def _follow(self, case: Case, run: Run, last_actions: tuple[int, ...]) -> Any:
        env = RecordingEnv(World(**case["env"]), len(run.episodes))

        def as_the_student(*_: Any, **__: Any) -> int:
            episode, t = env.position
            steps = run.episodes[episode]
            return steps[t][1] if t < len(steps) else last_actions[episode]

        table = self(env, len(run.episodes), case["alpha"], case["gamma"], 0, choose=as_the_student)
        # Students who write to the terminal row do so in many ways, which need not be told apart.
        terminal = case["env"]["terminal"]
        if table[terminal].any():
            table[terminal] = run.table[terminal]
        return table


def _replacing(**parts: Any) -> Change:
    return lambda own: vars(own).update(parts)


def _merging_flags(parts: Parts) -> None:
    parts.env = Altered(parts.env, merge_flags)


def _skipping_last_update(parts: Parts) -> None:
    update = parts.update
    parts.update = lambda Q, s, a, *rest: Q[s, a] if rest[-3] else update(Q, s, a, *rest)


def _skipping_any_last_update(parts: Parts) -> None:
    _merging_flags(parts)
    _skipping_last_update(parts)


def _staying_in_start_state(parts: Parts) -> None:
    update = parts.update

    def stale(Q: Any, s: int, a: int, *rest: Any) -> float:
        if parts.step_number == 1:
            parts.memory["start"] = s
        start = parts.memory["start"]
        Q[start, a] = update(Q, start, a, *rest)
        return float(Q[s, a])

    parts.update = stale


def _rewarding_late(terminal_row: str) -> Change:
    """The last reward goes into the terminal row "before" or "after" the update, or "never".

    If that row is "unused", it is written but no target reads it.
    """

    def change(parts: Parts) -> None:
        update = parts.update

        def late(Q: Any, s: int, a: int, r: float, s_next: int, *rest: Any) -> float:
            earlier = parts.memory["r"] if parts.step_number > 1 else 0.0
            parts.memory["r"], terminated = r, rest[-3]
            if terminated and terminal_row == "before":
                Q[s_next] = r
            masked = terminated and terminal_row == "unused"
            new = update(Q, s, a, earlier, s_next, *rest[:-3], masked, *rest[-2:])
            if terminated and terminal_row != "never":
                Q[s_next] = r
            return new

        parts.update = late

    return change


def _exploring_first_step_only(parts: Parts) -> None:
    choose = parts.choose
    parts.choose = lambda Q, s, epsilon, rng: choose(Q, s, epsilon * (parts.step_number == 0))


def _choosing_before_update(parts: Parts) -> None:
    choose, update = parts.choose, parts.update

    def remembering(Q: Any, *rest: Any) -> float:
        parts.memory["Q"] = Q.copy()
        return update(Q, *rest)

    parts.update = remembering
    parts.choose = lambda Q, s, epsilon, rng: choose(
        parts.memory["Q"] if parts.step_number else Q, s, epsilon
    )


def _drawing_again(parts: Parts) -> None:
    choose, update = parts.choose, parts.update

    def remembering(Q: Any, s: int, epsilon: float, rng: Any) -> int:
        parts.memory["epsilon"] = epsilon
        return choose(Q, s, epsilon)

    parts.choose = remembering
    parts.update = lambda Q, s, a, r, s_next, _, *rest: update(
        Q, s, a, r, s_next, choose(Q, s_next, parts.memory["epsilon"]), *rest
    )


def _has_other_target_actions(case: Case, run: Run) -> bool:
    """For a layered run: whether each target next to the last layer used some next action."""
    latest = {step[:2]: step for steps in run.episodes for step in steps[-2:]}
    return all(
        np.isclose(run.table[s, a], r + case["gamma"] * np.append(run.table[s_next], 0)).any()
        for s, a, r, s_next, *_ in latest.values()
    )


def _has_third_target(case: Case, run: Run) -> bool:
    """Whether an entry next to the last layer used neither the action taken nor the best one."""
    taken, best = right_replay(case, run, on_policy=True), replay(case, run)
    differs = ~np.isclose(run.table, taken.table) & ~np.isclose(run.table, best.table)
    return any(differs[step[:2]] for steps in run.episodes for step in steps[-2:])


def table_mistakes(loop: Loop, learner: Learner) -> list[Mistake]:
    def mistake(id: str, text: str, change: Change, *only_in: str) -> Mistake:
        variant = Variant(loop, learner, change)
        checks = only_in or ["updates", "time_limit"]
        return Mistake(id, text, variant, variant.gives_tables, only_in=checks)

    updates = IN_SARSA_LOOP if learner.on_policy else IN_Q_LEARNING_LOOP
    mistakes = [
        *(mistake(m.id, m.text, _replacing(update=m.wrong)) for m in updates),
        *(
            mistake(
                "no-final-update",
                "The last step of each episode gets no update, so its reward is never learned.",
                change,
            )
            for change in (_skipping_last_update, _skipping_any_last_update)
        ),
        *(
            mistake(
                "reward-one-step-late",
                "Each update uses the reward of the step before. It needs the reward that "
                "env.step(a) returned for this very action, and terminal rows stay zero.",
                _rewarding_late(when),
            )
            for when in ("before", "after", "unused", "never")
        ),
        mistake(
            "state-not-advanced",
            "Every update goes to the start state's row, because s is never set to s_next.",
            _staying_in_start_state,
        ),
        Mistake(
            *SHARED_ROWS,
            Variant(
                loop, learner, lambda parts: setattr(parts, "update", in_every_row(parts.update))
            ),
            lambda evidence: has_equal_rows([run.table for _, run in evidence]),
            only_in=["updates", "time_limit"],
        ),
        _hard_coded(loop, learner, "alpha", "learning rate", [0.1, 0.01, 0.05, 0.2, 0.3, 0.5, 0.8]),
        _hard_coded(loop, learner, "gamma", "discount factor", [0.99, 0.8, 0.9, 0.95]),
    ]
    if learner.on_policy:
        mistakes.append(_redrawn(Variant(loop, learner, _drawing_again), list(mistakes)))
    return [*mistakes, mistake(*TIME_LIMIT_AS_TERMINAL, _merging_flags, "time_limit")]


def _hard_coded(
    loop: Loop, learner: Learner, key: str, meaning: str, usual: list[float]
) -> Mistake:
    def wrong(
        env: Any, episodes: int, alpha: float, gamma: float, *rest: Any, **extras: Any
    ) -> Any:
        rates = {"alpha": alpha, "gamma": gamma} | {key: usual[0]}
        return loop(env, episodes, *rates.values(), *rest, **extras)

    def fits(case: Case, run: Run) -> bool:
        return not learner.updates_table(case, Run(run.table, run.episodes))

    return Mistake(
        f"hard-coded-{key}",
        f"The update uses a fixed number as its {meaning}, not the one that it is given.",
        wrong,
        lambda evidence: any(all(fits(c | {key: x}, run) for c, run in evidence) for x in usual),
        only_in=["updates"],
    )


def _redrawn(variant: Variant, others: list[Mistake]) -> Mistake:
    def recognise(evidence: Evidence) -> bool:
        greedy = [(case, run) for case, run in evidence if case["epsilon"] == 0]
        layered = [(case, run) for case, run in evidence if case["alpha"] == case["epsilon"] == 1]
        return (
            any(_has_third_target(case, run) for case, run in layered)
            and all(_has_other_target_actions(case, run) for case, run in layered)
            # With no exploring, any draw gives a best action.
            and all(run.has_table(case, replay(case, run).table) for case, run in greedy)
            and not any(other.recognise and other.recognise(evidence) for other in others)
        )

    return Mistake(
        "sarsa-redraws-action",
        "The action in the target is not the one that is taken next. Choose it once, use it in "
        "the update, and carry it into the next step.",
        variant,
        recognise,
        only_in=["updates"],
    )


def choice_mistakes(loop: Loop, learner: Learner) -> list[Mistake]:
    def mistake(
        id: str,
        text: str,
        change: Change,
        explains: Callable[..., bool],
        chooses_early: bool = False,
    ) -> Mistake:
        def recognise(evidence: Evidence) -> bool:
            return all(
                explains(learner.choices(case, run, chooses_early), *epsilon_bounds(case, run))
                for case, run in evidence
            )

        return Mistake(id, text, Variant(loop, learner, change), recognise, only_in=["exploration"])

    def first_step_only(choices: Choices, *epsilons: Any) -> bool:
        first = choices.groups[FIRST_STEPS]
        return EPSILON_GREEDY_POLICY.explains(choices, *(first[:, None] * e for e in epsilons))

    mistakes = [
        *(mistake(p.id, p.text, _replacing(choose=p.choose), p.explains) for p in LOOP_POLICIES),
        mistake(
            "explores-first-step-only",
            "Only the first action of an episode is epsilon-greedy, and the rest are greedy.",
            _exploring_first_step_only,
            first_step_only,
        ),
    ]
    if not learner.on_policy:
        mistakes.append(
            mistake(
                "chooses-before-update",
                "The next action is chosen before the update, as in SARSA. Q-learning chooses "
                "from the table after it.",
                _choosing_before_update,
                EPSILON_GREEDY_POLICY.explains,
                chooses_early=True,
            )
        )
    return mistakes


def of(loop: Loop, learner: Learner) -> list[Mistake]:
    return [
        *table_mistakes(loop, learner),
        *choice_mistakes(loop, learner),
        *environment_mistakes(loop),
    ]
