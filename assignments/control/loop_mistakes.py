"""Known mistakes in a Q-learning or SARSA loop.

Each is the model loop with one part changed. One that changes the table is recognised by making
it take the student's actions; one that changes the actions, by counting them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from assignments import named
from assignments.loops import (
    TIME_LIMIT_AS_TERMINAL,
    Loop,
    environment_mistakes,
)
from grader import Case, Evidence, Mistake
from reference.laws.control import FIRST_STEPS, Learner, epsilon_bounds
from reference.laws.exploration import Choices
from reference.replay import Run, replay, right_replay

from . import variants
from .policy_mistakes import EPSILON_GREEDY_POLICY, LOOP_POLICIES
from .update_mistakes import (
    IN_Q_LEARNING_LOOP,
    IN_SARSA_LOOP,
    SHARED_ROWS,
    has_equal_rows,
    in_every_row,
)
from .variants import Change, Variant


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
        *(mistake(m.id, m.text, variants.replacing(update=m.wrong)) for m in updates),
        *(
            mistake(
                *named.NO_FINAL_UPDATE,
                change,
            )
            for change in (variants.skipping_last_update, variants.skipping_any_last_update)
        ),
        mistake(
            "state-not-advanced",
            "Every update goes to the start state's row, because s is never set to s_next.",
            variants.staying_in_start_state,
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
        mistakes.append(_late_reward(loop, learner))
        mistakes.append(_redrawn(Variant(loop, learner, variants.drawing_again), list(mistakes)))
    return [*mistakes, mistake(*TIME_LIMIT_AS_TERMINAL, variants.merging_flags, "time_limit")]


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


def _late_reward(loop: Loop, learner: Learner) -> Mistake:
    # The terminal row gets the reward, or nothing, or something that we cannot know.
    ways = [
        Variant(loop, learner, variants.rewarding_late(terminal_value))
        for terminal_value in (lambda r: r, lambda r: 0.0, lambda r: np.nan)
    ]
    return Mistake(
        "reward-one-step-late",
        "Each update uses the reward of the step before. It needs the reward that env.step(a) "
        "returned for this very action, and terminal rows stay zero.",
        ways[0],
        lambda evidence: any(way.gives_tables(evidence) for way in ways),
        only_in=["updates", "time_limit"],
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
        *(
            mistake(p.id, p.text, variants.replacing(choose=p.choose), p.explains)
            for p in LOOP_POLICIES
        ),
        mistake(
            "explores-first-step-only",
            "Only the first action of an episode is epsilon-greedy, and the rest are greedy.",
            variants.exploring_first_step_only,
            first_step_only,
        ),
    ]
    if not learner.on_policy:
        mistakes.append(
            mistake(
                "chooses-before-update",
                "The next action is chosen before the update, as in SARSA. Q-learning chooses "
                "from the table after it.",
                variants.choosing_before_update,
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
