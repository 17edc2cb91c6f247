"""Known mistakes of a script: those of its loop, and those that belong to this form."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from typing import Any

import gymnasium as gym
import numpy as np

from assignments.control import loop_mistakes
from assignments.control.policy_mistakes import EPSILON_GREEDY_POLICY
from assignments.harness.scripts import TABLE
from assignments.loops import Loop
from grader import Evidence, Mistake, swap
from reference.control import epsilon_greedy
from reference.laws.control import Learner, epsilon_bounds
from reference.replay import Run

Runner = Callable[[dict[str, Any]], SimpleNamespace]


def as_script(loop: Loop) -> Runner:
    """Stands in for a script that calls `loop`, with epsilon decaying after each episode."""

    def run(constants: dict[str, Any]) -> SimpleNamespace:
        *arguments, epsilon, decay = constants.values()
        env = gym.make("CliffWalking-v1")
        table = loop(env, *arguments, epsilon, epsilon_in_episode=lambda k: epsilon * decay**k)
        return SimpleNamespace(variables=constants | {TABLE: table}, errors=[])

    return run


def of(loop: Loop, learner: Learner) -> list[Mistake]:
    def decaying(decays: Callable[[Run], Any]) -> Callable[[Evidence], bool]:
        return lambda evidence: all(
            EPSILON_GREEDY_POLICY.explains(
                learner.choices(case, run), *epsilon_bounds(case, run, decays(run))
            )
            for case, run in evidence
        )

    def at_every_step(env: Any, *arguments: Any, epsilon_in_episode: Any) -> Any:
        steps = count()

        def choose(Q: Any, s: int, *_: Any, **__: Any) -> int:
            return epsilon_greedy(Q, s, epsilon_in_episode(next(steps)))

        return swap(loop, epsilon_greedy=choose)(env, *arguments)

    own = [
        Mistake(
            "epsilon-never-decays",
            "Epsilon keeps its first value, but it must be multiplied by EPSILON_DECAY once in "
            "each episode.",
            lambda *arguments, epsilon_in_episode: loop(*arguments),
            decaying(lambda run: np.zeros(run.steps)),
            only_in=["exploration"],
        ),
        Mistake(
            "epsilon-decays-every-step",
            "Epsilon decays after every step, but it must do so once in each episode.",
            at_every_step,
            decaying(lambda run: np.arange(run.steps)),
            only_in=["exploration"],
        ),
        Mistake(
            "hard-coded-episodes",
            "The number of episodes is a fixed one, not EPISODES.",
            lambda env, episodes, *rest, **extras: loop(env, 500, *rest, **extras),
            _ignores_episodes,
            symptom="TooManyEpisodes",
            only_in=["episodes"],
        ),
    ]
    # The cliff has no time limit and no long episode, so those mistakes cannot show.
    shared = [
        mistake
        for mistake in loop_mistakes.of(loop, learner)
        if list(mistake.only_in) != ["time_limit"] and mistake.id != "step-cap"
    ]
    return [replace(mistake, wrong=as_script(mistake.wrong)) for mistake in [*shared, *own]]


def _ignores_episodes(evidence: Evidence) -> bool:
    """Whether it always plays as many episodes, or goes on until the environment stops it."""
    counts = [(len(run.episodes), case["episodes"]) for case, run in evidence]
    off = [(played, asked) for played, asked in counts if played != asked]
    far_more = all(played > 2 * asked for played, asked in off)
    return far_more or (len(off) > 1 and len(dict(off)) == 1 and off[0][0] > 1)
