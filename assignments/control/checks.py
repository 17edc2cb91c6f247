"""The checks of control. In each exercise the main check comes first."""

from collections.abc import Callable
from functools import partial, wraps
from random import Random
from typing import Any

from assignments.harness import forms
from assignments.harness.drawing import draw_actions
from assignments.harness.recording import train
from assignments.loops import remark_on_seeds, run_form, show_run
from grader import Case, Check, Exercise, Trial, call_source
from reference import control
from reference.cases import control as cases
from reference.cases import control_edges as edges
from reference.laws import control as laws
from reference.laws.loops import plays_episodes

from . import loop_mistakes, policy_mistakes, update_mistakes

Generator = Callable[[Random, int], Case]

UPDATE_SIZES = (1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 12)


def actions(values: Any, case: Case) -> list[int]:
    if not (isinstance(values, list) and len(values) == case["draws"]):
        raise ValueError("It changed the list of its own results.")
    n_actions = case["Q"].shape[1]
    return [
        a if type(a) is int and 0 <= a < n_actions else forms.as_action(a, n_actions)
        for a in values
    ]


def show_draws(name: str, case: Case) -> str:
    setup, _, call = call_source(name, {k: case[k] for k in ("Q", "s", "epsilon")}).rpartition("\n")
    return f"{setup}\n[{call} for _ in range({case['draws']})]"


def for_sarsa(generator: Generator) -> Generator:
    return wraps(generator)(lambda rng, size: cases.with_next_action(rng, generator(rng, size)))


def update_checks(adapt: Callable[[Generator], Generator], future: str) -> list[Check]:
    trial = partial(Trial, law=laws.updates_entry)
    return [
        Check(
            "update",
            f"Moves Q[s, a] by alpha towards r + gamma * {future}",
            [
                trial(adapt(cases.update), UPDATE_SIZES),
                trial(adapt(edges.wide_update), (1,)),
                trial(adapt(edges.looping_update), (1, 2, 3)),
                trial(adapt(edges.small_update), (1, 2)),
                trial(adapt(edges.first_ending_update), (1,)),
            ],
            share=6,
        ),
        Check(
            "negative",
            "Is right when none of the next state's values is positive",
            [
                trial(adapt(cases.plain_negative_update), (1, 2, 3)),
                trial(adapt(cases.negative_update), (1, 2, 4), after="update"),
                trial(adapt(edges.zero_best_update), (1,), after="update"),
            ],
            share=2,
        ),
        Check(
            "terminated",
            "Adds no future value once the episode has terminated",
            [
                trial(adapt(cases.plain_terminal_update), (1, 2, 3)),
                trial(adapt(cases.terminal_update), (1, 2, 4), after="update"),
                trial(adapt(edges.unpaid_ending_update), (1,), after="update"),
            ],
            share=2,
        ),
    ]


def loop_exercise(loop: Callable[..., Any], learner: laws.Learner) -> Exercise:
    runs = {
        cases.exploring_run: (1, 1, 2, 2, 3, 4),
        cases.greedy_run: (1, 2, 3, 4, 6),
        cases.costly_run: (8,),
        edges.idle_run: (8,),
        cases.layered_run: (50,),
        cases.long_greedy_run: (520,),
        cases.long_run: (375,),
    }
    sign = -1 if learner.on_policy else 1
    cut_off = partial(cases.time_limit_run, sign=sign)
    plainly_cut_off = partial(cases.plain_time_limit_run, sign=sign)
    return Exercise(
        loop,
        returns=run_form(lambda world: world.shape),
        checks=[
            Check(
                "updates",
                "Makes the right update after every step",
                [Trial(run, sizes, learner.updates_table) for run, sizes in runs.items()],
                share=12,
            ),
            Check(
                "episodes",
                "Plays the episodes that it is asked for, each to its end",
                [
                    Trial(run, sizes, plays_episodes)
                    for run, sizes in runs.items()
                    if run is not cases.costly_run
                ],
                share=3,
            ),
            Check(
                "exploration",
                "Chooses each action epsilon-greedily from the table as it then stands",
                # With epsilon = 1 the table plays no part, so a wrong update is not charged again.
                [
                    Trial(
                        run,
                        sizes,
                        learner.explores,
                        None if run is cases.layered_run else "updates",
                    )
                    for run, sizes in runs.items()
                    if run not in (cases.exploring_run, edges.idle_run)
                ],
                share=7,
            ),
            Check(
                "time_limit",
                "Ends an episode at a time limit, but does not treat that as a terminal state",
                [
                    Trial(plainly_cut_off, (1, 2), learner.updates_table),
                    Trial(cut_off, (1, 2, 3), learner.updates_table, after="updates"),
                    Trial(cut_off, (1, 2, 3), plays_episodes, after="episodes"),
                ],
                share=3,
            ),
        ],
        mistakes=loop_mistakes.of(loop, learner),
        driver=train,
        show=show_run,
        remark=remark_on_seeds,
    )


draws = partial(Trial, law=laws.draws_epsilon_greedily)
logs = partial(Trial, law=laws.learns_from_log)

EXERCISES = [
    Exercise(
        control.epsilon_greedy,
        returns=actions,
        checks=[
            Check(
                "greedy",
                "Takes a best action when epsilon is 0",
                [
                    draws(cases.greedy_choice, (1, 1, 2, 2, 3, 4, 5, 6, 7, 12)),
                    draws(edges.close_choice, (1,)),
                ],
                share=6,
            ),
            Check(
                "negative",
                "Finds the best action when no value is positive",
                [draws(cases.negative_choice, (1, 2, 3, 4)), draws(edges.zero_best_choice, (1,))],
                share=2,
            ),
            Check(
                "explores",
                "With probability epsilon, draws uniformly from all actions",
                [
                    draws(cases.random_choice, (3, 6)),
                    draws(cases.mixed_choice, (4,)),
                    draws(edges.tied_choice, (1,)),
                ],
                share=7,
            ),
        ],
        mistakes=policy_mistakes.EPSILON_GREEDY,
        driver=draw_actions,
        show=show_draws,
    ),
    Exercise(
        control.q_learning_update,
        returns=forms.number,
        checks=update_checks(lambda generator: generator, "max(Q[s_next])"),
        mistakes=update_mistakes.Q_LEARNING_UPDATE,
    ),
    Exercise(
        control.sarsa_update,
        returns=forms.number,
        checks=update_checks(for_sarsa, "Q[s_next, a_next]"),
        mistakes=update_mistakes.SARSA_UPDATE,
    ),
    Exercise(
        control.offline_q_learning,
        returns=forms.table(lambda case: (case["n_states"], case["n_actions"])),
        checks=[
            Check(
                "one_pass",
                "Updates once for each transition, in order, from zeros",
                [
                    logs(cases.log, (1, 1, 2, 3, 5, 8, 130)),
                    logs(edges.untried_log, (1, 2)),
                    logs(edges.idle_log, (1, 300)),
                ],
                share=9,
            ),
            Check(
                "passes",
                "Makes as many passes as it is asked for",
                [
                    logs(cases.plain_repeated_log, (1, 2)),
                    logs(cases.repeated_log, (2, 3, 0, 5, 110), after="one_pass"),
                    logs(edges.creeping_log, (40,), after="one_pass"),
                ],
                share=4,
            ),
            Check(
                "negative",
                "Is right when all the next state's values are negative",
                [
                    logs(cases.plain_negative_log, (1, 2)),
                    logs(cases.negative_log, (1, 2, 5), after="one_pass"),
                ],
                share=2,
            ),
        ],
        mistakes=update_mistakes.OFFLINE_Q_LEARNING,
    ),
    loop_exercise(control.q_learning, laws.Learner(on_policy=False)),
    loop_exercise(control.sarsa, laws.Learner(on_policy=True)),
]
