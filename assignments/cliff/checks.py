"""The checks of cliff. They are those of control's loops, with epsilon decaying."""

from dataclasses import replace
from typing import Any

from assignments.harness.scripts import CONSTANTS, TABLE, train_by_script
from assignments.loops import Loop, env_source, remark_on_seeds, run_form
from grader import Case, Check, Exercise, Trial
from reference import control
from reference.cases import cliff as cases
from reference.laws.control import Learner
from reference.laws.loops import plays_episodes
from reference.replay import Run

from . import mistakes
from .sources import script_for

# Each size is a number of episodes.
RUNS = {
    cases.layered_run: (100,),
    cases.random_run: (110,),
    cases.decaying_run: (300,),
    cases.nearly_greedy_run: (120,),
}

read_run = run_form(lambda world: world.shape, name=f"{TABLE} is")


def show_script(name: str, case: Case) -> str:
    constants = "; ".join(f"{constant} = {case[key]}" for constant, key in CONSTANTS.items())
    return (
        f"{env_source(case)}\n"
        "gym.make = gym.envs.make = lambda *args, **kwargs: Env()\n"
        f"{constants}\n"
        "# Your script goes here, without its own values for those constants."
    )


def script_exercise(loop: Loop, method: str, learner: Learner) -> Exercise:
    def training(record: Any, case: Case) -> Run:
        """The episodes that the table learned from. Later ones are evaluation, and not judged."""
        run, asked = read_run(record, case), case["episodes"]
        ends = dict.fromkeys(min(end, len(run.episodes)) for end in (asked, asked + 1, 10**9))
        parts = [replace(run, episodes=run.episodes[:end], replays={}) for end in ends]
        return next((part for part in parts if not learner.updates_table(case, part)), parts[0])

    solution = mistakes.as_script(loop)
    solution.__name__ = f"{loop.__name__}_script"
    solution.__doc__ = f"A script that trains by {method} and leaves its table in {TABLE}."
    return Exercise(
        solution,
        returns=training,
        checks=[
            Check(
                "updates",
                f"Makes the {method} update after every step, with the constants given",
                [Trial(run, sizes, learner.updates_table) for run, sizes in RUNS.items()],
                share=28,
            ),
            Check(
                "episodes",
                "Learns from EPISODES episodes, each played to its end",
                [Trial(run, sizes, plays_episodes) for run, sizes in RUNS.items()],
                share=6,
            ),
            Check(
                "exploration",
                "Chooses actions epsilon-greedily, with epsilon decaying once per episode",
                [
                    Trial(
                        run, sizes, learner.explores, None if run is cases.random_run else "updates"
                    )
                    for run, sizes in RUNS.items()
                    if run is not cases.layered_run
                ],
                share=16,
            ),
        ],
        mistakes=mistakes.of(loop, learner),
        driver=train_by_script,
        show=show_script,
        remark=remark_on_seeds,
        script=script_for(loop.__name__, method),
    )


EXERCISES = [
    script_exercise(control.q_learning, "Q-learning", Learner(on_policy=False)),
    script_exercise(control.sarsa, "SARSA", Learner(on_policy=True)),
]
