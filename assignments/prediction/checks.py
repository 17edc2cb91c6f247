"""The checks of prediction. In each exercise the main check comes first."""

from functools import partial
from typing import Any

from assignments.harness import forms
from assignments.harness.recording import train
from assignments.loops import remark_on_seeds, run_form, show_run
from grader import Case, Check, Exercise, Trial
from reference import prediction
from reference.cases import prediction as cases
from reference.laws import prediction as laws
from reference.laws.loops import plays_episodes

from . import log_mistakes, td_mistakes

LOG_SIZES = (1, 1, 2, 2, 3, 4, 5, 6, 7, 11)
LOGS = {cases.full_log: LOG_SIZES, cases.lopsided_log: (300,)}
RUNS = {
    cases.short_run: (1, 1, 2, 3, 4, 5, 6),
    cases.idle_run: (1,),
    cases.many_runs: (120,),
    cases.long_run: (520,),
}


def model(value: Any, case: Case) -> Any:
    if not (isinstance(value, list | tuple) and len(value) == 2):
        raise ValueError(f"It returned {forms.describe(value)}; expected the pair (T, R).")
    n, m = case["n_states"], case["n_actions"]
    T = forms.as_table(value[0], (n, m, n), "As T, the first of the pair, it returned")
    R = forms.as_table(value[1], (n, m), "As R, the second of the pair, it returned")
    return laws.pack(T, R)


def both_parts(generator: Any) -> list[Trial]:
    """T and R are each judged unless their own check has already failed."""
    return [
        Trial(generator, (1, 2, 4), laws.estimates_shares, after="shares"),
        Trial(generator, (1, 2, 4), laws.estimates_rewards, after="rewards"),
    ]


averages = partial(Trial, law=laws.averages_samples)
updates = partial(Trial, law=laws.updates_value)

EXERCISES = [
    Exercise(
        prediction.estimate_model,
        returns=model,
        checks=[
            Check(
                "shares",
                "Gives as T the share of each pair's samples that led to each state",
                [Trial(log, sizes, laws.estimates_shares) for log, sizes in LOGS.items()],
                share=10,
            ),
            Check(
                "rewards",
                "Gives as R the mean reward of each pair's samples",
                [Trial(log, sizes, laws.estimates_rewards) for log, sizes in LOGS.items()],
                share=8,
            ),
            Check(
                "untried",
                "Leaves T and R at zero for a pair that was never tried",
                [
                    Trial(cases.plain_sparse_log, (1,), laws.estimates_model),
                    *both_parts(cases.sparse_log),
                ],
                share=4,
            ),
            Check(
                "terminated",
                "Counts a terminated transition like any other",
                [
                    Trial(cases.plain_terminal_log, (1, 2), laws.estimates_model),
                    Trial(cases.plain_ending_log, (1,), laws.estimates_model, after="untried"),
                    *both_parts(cases.terminal_log),
                ],
                share=3,
            ),
        ],
        mistakes=log_mistakes.ESTIMATE_MODEL,
    ),
    Exercise(
        prediction.sample_average_values,
        returns=forms.table(lambda case: case["V"].shape),
        checks=[
            Check(
                "average",
                "Gives each state the mean of its samples, all computed from the given V",
                [averages(cases.full_average, LOG_SIZES)],
                share=16,
            ),
            Check(
                "no_sample",
                "Keeps the value of a state that has no sample",
                [
                    averages(cases.plain_sparse_average, (1, 1)),
                    averages(cases.sparse_average, (1, 3, 7), after="average"),
                ],
                share=5,
            ),
            Check(
                "terminated",
                "Takes the reward alone as the sample of a terminated transition",
                [
                    averages(cases.plain_terminal_average, (1, 2)),
                    averages(cases.plain_ending_average, (1,), after="no_sample"),
                    averages(cases.terminal_average, (1, 2, 4), after="average"),
                ],
                share=4,
            ),
        ],
        mistakes=log_mistakes.SAMPLE_AVERAGE_VALUES,
        same=log_mistakes.same,
    ),
    Exercise(
        prediction.td_update,
        returns=forms.number,
        checks=[
            Check(
                "update",
                "Moves V[s] by alpha towards r + gamma * V[s_next]",
                [
                    updates(cases.update, (1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 12)),
                    updates(cases.small_update, (1, 2)),
                    updates(cases.first_ending_update, (1,)),
                ],
                share=4,
            ),
            Check(
                "terminated",
                "Adds no future value once the episode has terminated",
                [
                    updates(cases.plain_terminal_update, (1, 2, 3)),
                    updates(cases.terminal_update, (1, 2, 4), after="update"),
                    updates(cases.unpaid_ending_update, (1,), after="update"),
                ],
            ),
        ],
        mistakes=td_mistakes.TD_UPDATE,
    ),
    Exercise(
        prediction.td_prediction,
        returns=run_form(lambda world: world.shape[:1]),
        checks=[
            Check(
                "updates",
                "Makes the right update for every step, in order",
                [Trial(run, sizes, laws.updates_values) for run, sizes in RUNS.items()],
                share=20,
            ),
            Check(
                "episodes",
                "Plays the episodes that it is asked for, each to its end",
                [Trial(run, sizes, plays_episodes) for run, sizes in RUNS.items()],
                share=5,
            ),
            Check(
                "policy",
                "Takes the action policy[s] in every state s",
                [
                    Trial(cases.one_step_runs, (1, 4), laws.follows_policy),
                    *(
                        Trial(run, sizes, laws.follows_policy, "updates")
                        for run, sizes in RUNS.items()
                    ),
                ],
                share=6,
            ),
            Check(
                "time_limit",
                "Ends an episode at a time limit, but does not treat that as a terminal state",
                [
                    Trial(cases.plain_time_limit_run, (1, 2), laws.updates_values),
                    Trial(cases.time_limit_run, (1, 2), laws.updates_values, after="updates"),
                    Trial(cases.time_limit_run, (1, 2), plays_episodes, after="episodes"),
                ],
                share=4,
            ),
        ],
        mistakes=td_mistakes.TD_PREDICTION,
        driver=train,
        show=show_run,
        remark=remark_on_seeds,
    ),
]
