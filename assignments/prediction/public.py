"""The self-check's cases for the exercise that returns a pair, and for the loop."""

from functools import partial
from random import Random

from assignments.harness import observing
from assignments.short_runs import TABLE_TOLERANCE
from grader import Case, Public, Trial
from reference.cases import prediction as cases
from reference.laws import prediction as laws
from reference.laws.loops import plays_episodes

shares, rewards, both, values = (
    partial(Public, observe=observe, tolerance=TABLE_TOLERANCE)
    for observe in (
        *(partial(observing.model, names) for names in ("T", "R", "TR")),
        partial(observing.table_after, 1),
    )
)


def run_with_one_action(rng: Random, size: int) -> Case:
    """Every loop takes the same steps here, so its table can be judged whatever its policy."""
    case = cases.short_run(rng, size)
    moves = [row[a : a + 1] for row, a in zip(case["env"]["moves"], case["policy"], strict=True)]
    return case | {"env": case["env"] | {"moves": moves}, "policy": 0 * case["policy"]}


PUBLIC = {
    "estimate_model": {
        "shares": [shares(Trial(cases.full_log, (1, 2, 3), laws.estimates_shares))],
        "rewards": [rewards(Trial(cases.full_log, (1, 2, 3), laws.estimates_rewards))],
        "untried": [both(Trial(cases.plain_sparse_log, (1,), laws.estimates_model))],
        "terminated": [both(Trial(cases.plain_terminal_log, (1, 2), laws.estimates_model))],
    },
    "td_prediction": {
        "updates": [values(Trial(run_with_one_action, (1, 2, 3, 4), laws.updates_values))],
        "episodes": [
            Public(Trial(cases.short_run, (1, 3), plays_episodes), observing.episodes_played)
        ],
        "policy": [
            Public(
                Trial(cases.one_step_runs, (1, 4), laws.follows_policy), observing.actions_taken
            ),
            Public(
                Trial(cases.short_run, (2, 3), laws.follows_policy, after="updates"),
                observing.actions_taken,
            ),
        ],
        "time_limit": [values(Trial(cases.plain_time_limit_run, (1, 2), laws.updates_values))],
    },
}
