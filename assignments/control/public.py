"""The self-check's cases for the exercises whose results are random."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from assignments.harness import observing
from assignments.harness.recording import train
from assignments.loops import Loop
from assignments.short_runs import (
    CHOICES,
    SHARE_TOLERANCE,
    TABLE_TOLERANCE,
    every_run,
    one_best_action,
)
from grader import Case, Public, Trial
from reference import control
from reference.cases import control as cases
from reference.cases.worlds import world
from reference.laws.control import Learner, draws_epsilon_greedily
from reference.laws.loops import plays_episodes

_LENGTHS = [(3, 2), (4,), (2, 2), (3, 1), (1, 3), (4,)]
_EPSILONS = [0.0, 1.0]


def drawing(generator: Any, sizes: tuple[int, ...], draws: int) -> Public:
    """The sizes are ones with no tie for the best action."""
    trial = Trial(lambda *args: generator(*args) | {"draws": draws}, sizes, draws_epsilon_greedily)
    return Public(trial, observing.drawn_shares, SHARE_TOLERANCE)


def short_run(rng: Random, size: int) -> Case:
    """Two actions, in one or two states, with gains or with costs."""
    env = world(rng, 2 + size // 2 % 2, 2, _LENGTHS[size], sign=-1 if size % 3 == 1 else 1)
    return cases.exploring_run(rng, 1) | {"env": env, "episodes": len(env["plan"]), "epsilon": 1.0}


def counted_run(rng: Random, size: int) -> Case:
    return short_run(rng, 0) | {"episodes": size}


def steady_run(rng: Random, size: int) -> Case:
    epsilon = _EPSILONS[size]
    steps = CHOICES if epsilon else CHOICES // 5
    return one_best_action(2, 0, 3, 2, steps // 2) | {"epsilon": epsilon}


def loop_checks(loop: Loop, learner: Learner) -> dict[str, Sequence[Public]]:
    runs = partial(every_run, train)
    tables = partial(
        Public,
        observe=partial(observing.table_after, 2),
        tolerance=TABLE_TOLERANCE,
        right=partial(runs, loop),
        wrong=runs,
    )
    cut_off = partial(cases.time_limit_run, sign=-1 if learner.on_policy else 1)
    return {
        "updates": [
            tables(Trial(short_run, tuple(range(len(_LENGTHS))), learner.updates_table), repeats=10)
        ],
        "episodes": [Public(Trial(counted_run, (3, 5), plays_episodes), observing.episodes_played)],
        "exploration": [
            Public(
                Trial(steady_run, (0, 1), learner.explores, after="updates"),
                observing.taken_shares,
                SHARE_TOLERANCE,
            ),
            Public(
                Trial(cases.greedy_run, (2,), learner.explores, after="updates"),
                observing.actions_taken,
                right=partial(runs, loop),
                wrong=lambda function, case: (train(function, case) for _ in range(200)),
            ),
        ],
        "time_limit": [tables(Trial(cut_off, (1, 2), learner.updates_table, after="updates"))],
    }


PUBLIC = {
    "epsilon_greedy": {
        "greedy": [drawing(cases.greedy_choice, (1, 2), 300)],
        "negative": [drawing(cases.negative_choice, (1, 4), 300)],
        "explores": [
            drawing(cases.random_choice, (3,), CHOICES),
            drawing(cases.mixed_choice, (4,), CHOICES),
        ],
    },
    "q_learning": loop_checks(control.q_learning, Learner(on_policy=False)),
    "sarsa": loop_checks(control.sarsa, Learner(on_policy=True)),
}
