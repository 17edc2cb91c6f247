"""The checks of planning. In each exercise the main check comes first."""

from collections.abc import Callable
from functools import partial, wraps
from random import Random
from typing import Any

import numpy as np

from assignments.harness import forms
from grader import Case, Check, Exercise, Mistake, Trial
from reference import planning
from reference.cases import planning as cases
from reference.cases import planning_edges as edges
from reference.laws import planning as laws

from . import backup_mistakes, reward_mistakes, sweep_mistakes

Generator = Callable[[Random, int], Case]

V_FORM = forms.table(lambda case: (len(case["P"]),))
Q_FORM = forms.table(lambda case: planning.shape_of(case["P"]))
TERMINATED = "Counts the reward of a terminated outcome, and nothing after it"
NEGATIVE = "Is right when values are negative"


def policy_form(value: Any, case: Case) -> Any:
    n_states, n_actions = planning.shape_of(case["P"])
    entries = forms.as_table(value, (n_states,)).tolist()
    return np.array([forms.as_action(int(a) if a.is_integer() else a, n_actions) for a in entries])


def with_policy(generator: Generator) -> Generator:
    return wraps(generator)(lambda rng, size: cases.with_policy(rng, generator(rng, size)))


def sweeping_exercise(
    solution: Callable[..., Any],
    form: Callable[[Any, Case], Any],
    law: Callable[[Case, Any], str | None],
    title: str,
    mistakes: list[Mistake],
    adapt: Callable[[Generator], Generator] = lambda generator: generator,
) -> Exercise:
    def trial(generator: Generator, *sizes: int, after: str | None = None) -> Trial:
        return Trial(adapt(generator), sizes, law, after)

    checks = [
        Check(
            "values",
            title,
            [
                trial(cases.episodic, 1, 1, 2, 3),
                # On these a wrong backup may never stop, and then nothing could be explained.
                trial(cases.continuing, 1, 2, 3, 10, after="values"),
            ],
            share=11,
        ),
        Check(
            "negative",
            f"{NEGATIVE}, and fall from sweep to sweep",
            [
                trial(cases.plain_negative, 1, 4),
                trial(cases.negative, 1, 2, 3, after="values"),
                trial(cases.swinging, 1, after="values"),
                trial(edges.balanced, 1, after="values"),
                trial(edges.zero_best, 1, after="values"),
                trial(edges.finely_negative, 3, 4, after="values"),
            ],
            share=4,
        ),
        Check(
            "terminated",
            TERMINATED,
            [
                trial(cases.plain_ending, 1),
                trial(cases.ending, 1, 2, after="values"),
                trial(edges.paying_end, 1, after="values"),
            ],
            share=2,
        ),
        Check(
            "tolerance",
            "Keeps sweeping until no value changes by tol or more",
            [
                trial(cases.plain_chain, 1),
                trial(cases.slow, 1, 2, after="values"),
                trial(cases.no_future, 1, after="values"),
                trial(cases.lone_loop, 4, after="values"),
                trial(edges.uneven, 1, after="values"),
            ],
            share=3,
        ),
    ]
    return Exercise(solution, form, checks, mistakes, same=sweep_mistakes.same_limit)


returns = partial(Trial, law=laws.sums_rewards)
backups = partial(Trial, law=laws.looks_ahead)
choices = partial(Trial, law=laws.is_greedy)
sweeps = partial(Trial, law=laws.sweeps_state_rewards)

EXERCISES = [
    Exercise(
        planning.discounted_return,
        returns=forms.number,
        checks=[
            Check(
                "sum",
                "Adds up gamma**t * rewards[t], from t = 0",
                [
                    returns(cases.rewards, (2, 2, 0, 3, 4, 5, 150, 305)),
                    returns(edges.late_reward, (20,)),
                ],
                share=9,
            ),
            Check("empty", "Returns 0 for an empty list", [returns(cases.no_rewards, (1,))]),
        ],
        mistakes=reward_mistakes.DISCOUNTED_RETURN,
    ),
    Exercise(
        planning.action_values,
        returns=Q_FORM,
        checks=[
            Check(
                "values",
                "Adds up p * (r + gamma * V[s_next]) over all outcomes",
                [
                    backups(cases.mixed_lookahead, (1, 1, 2, 3, 4, 5, 10)),
                    backups(edges.rare_lookahead, (1,)),
                ],
                share=13,
            ),
            Check(
                "terminated",
                TERMINATED,
                [
                    backups(cases.plain_ending_lookahead, (1,)),
                    backups(cases.ending_lookahead, (1, 3), after="values"),
                ],
                share=2,
            ),
        ],
        mistakes=backup_mistakes.ACTION_VALUES,
    ),
    Exercise(
        planning.greedy_policy,
        returns=policy_form,
        checks=[
            Check(
                "values",
                "Takes a best action in every state",
                [
                    choices(cases.positive_lookahead, (1, 1, 2, 3, 4, 5, 8, 10)),
                    choices(edges.wide_lookahead, (4, 130)),
                ],
                share=7,
            ),
            Check(
                "negative",
                NEGATIVE,
                [
                    choices(cases.plain_negative_lookahead, (1, 4)),
                    choices(cases.negative_lookahead, (1, 3, 6), after="values"),
                    choices(edges.zero_best_lookahead, (1,), after="values"),
                ],
                share=2,
            ),
            Check(
                "terminated",
                TERMINATED,
                [
                    choices(cases.plain_ending_lookahead, (1,)),
                    choices(cases.ending_lookahead, (3, 6, 8), after="values"),
                ],
            ),
        ],
        mistakes=backup_mistakes.GREEDY_POLICY,
    ),
    sweeping_exercise(
        planning.policy_evaluation,
        V_FORM,
        laws.evaluates_policy,
        "Finds the value of the given policy",
        sweep_mistakes.POLICY_EVALUATION,
        with_policy,
    ),
    sweeping_exercise(
        planning.value_iteration,
        V_FORM,
        laws.finds_optimal_values,
        "Finds the optimal value of every state",
        sweep_mistakes.VALUE_ITERATION,
    ),
    sweeping_exercise(
        planning.q_value_iteration,
        Q_FORM,
        laws.finds_optimal_action_values,
        "Finds the optimal value of every action in every state",
        sweep_mistakes.Q_VALUE_ITERATION,
    ),
    Exercise(
        planning.state_reward_value_iteration,
        returns=forms.table(lambda case: case["r"].shape),
        checks=[
            Check(
                "values",
                "Makes exactly that many synchronous sweeps, from zeros",
                [
                    sweeps(cases.state_rewards, (1, 1, 2, 3, 4, 5, 6, 10)),
                    sweeps(cases.long_state_rewards, (120,)),
                    sweeps(edges.absorbing_state_rewards, (1,)),
                ],
                share=11,
            ),
            Check(
                "negative",
                NEGATIVE,
                [
                    sweeps(cases.plain_negative_state_rewards, (1, 4)),
                    sweeps(cases.negative_state_rewards, (1, 3), after="values"),
                ],
                share=2,
            ),
            Check(
                "terminal",
                "Gives a terminal state its reward from the first sweep on, and nothing more",
                [
                    sweeps(cases.plain_ending_state_rewards, (1,)),
                    sweeps(cases.ending_state_rewards, (1, 2, 3), after="values"),
                ],
                share=2,
            ),
        ],
        mistakes=reward_mistakes.STATE_REWARD_VALUE_ITERATION,
    ),
]
