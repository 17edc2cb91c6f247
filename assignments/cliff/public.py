"""The self-check's cases. A script needs 100 episodes, so all but the last are given no reward."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random
from typing import Any

from assignments.harness import observing
from assignments.harness.recording import SPARE_STEPS
from assignments.harness.scripts import train_by_script
from assignments.loops import Loop
from assignments.short_runs import (
    CHOICES,
    SHARE_TOLERANCE,
    TABLE_TOLERANCE,
    every_run,
    one_best_action,
    one_state,
)
from grader import Case, Exercise, Public, Trial
from reference.cases.cliff import N_ACTIONS, N_STATES, START
from reference.laws.control import Learner
from reference.laws.loops import plays_episodes

from .checks import EXERCISES

_BEFORE, _AFTER = 0, 1
_ONE_EPISODE = {
    "env": one_state(N_STATES, START, [2.0, 7.0, 3.0, 5.0], 3),
    "episodes": 1,
    "alpha": 0.4,
    "gamma": 0.5,
    "epsilon": 1.0,
    "decay": 1.0,
}
_SCHEDULES = [{"epsilon": 1.0, "decay": 0.996}, {"epsilon": 0.3, "decay": 1.0}]


def padded_run(rng: Random, size: int) -> Case:
    env: Any = _ONE_EPISODE["env"]
    moves = list(env["moves"])
    moves[_BEFORE], moves[_AFTER] = [(_BEFORE, 0.0)] * N_ACTIONS, [(_AFTER, 1.0)] * N_ACTIONS
    plan = observing.Plan(
        ((_BEFORE, 1, False), size - 1), (env["plan"][0], 1), ((_AFTER, 1, False), SPARE_STEPS)
    )
    return _ONE_EPISODE | {"env": env | {"moves": moves, "plan": plan}, "episodes": size}


@cache
def _last_episodes(script: Loop) -> list[dict[str, Any]]:
    return every_run(train_by_script, script, _ONE_EPISODE)


def padded_runs(script: Loop, case: Case) -> list[dict[str, Any]]:
    before = [[0]] * (case["episodes"] - 1)
    return [record | {"actions": before + record["actions"]} for record in _last_episodes(script)]


def steady_run(rng: Random, size: int) -> Case:
    return one_best_action(N_STATES, START, N_ACTIONS, 10, CHOICES // 10) | _SCHEDULES[size]


def script_checks(exercise: Exercise) -> dict[str, Sequence[Public]]:
    learner = Learner(on_policy="sarsa" in exercise.name)
    return {
        "updates": [
            Public(
                # A script that seeds itself takes other actions only if it has drawn more before.
                Trial(padded_run, (100, 101, 102, 103), learner.updates_table),
                observing.last_episode_row,
                tolerance=TABLE_TOLERANCE,
                right=partial(padded_runs, exercise.solution),
                wrong=padded_runs,
                repeats=4,
            )
        ],
        "episodes": [
            Public(
                Trial(padded_run, (100, 120), plays_episodes, after="updates"),
                observing.episodes_learned_from,
            )
        ],
        "exploration": [
            Public(
                Trial(steady_run, (0, 1), learner.explores, after="updates"),
                observing.taken_shares,
                SHARE_TOLERANCE,
            )
        ],
    }


PUBLIC = {exercise.name: script_checks(exercise) for exercise in EXERCISES}
