"""The checks of deep. In each exercise the main check comes first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from assignments.harness import forms
from grader import Case, Check, Exercise, Trial
from reference import deep
from reference.cases import deep as cases
from reference.laws import deep as laws

from . import dqn_mistakes, reinforce_mistakes
from .matching import reproduces

Law = Callable[[Case, Any], str | None]

BATCH_SIZES = (1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 130)


def forgiving(law: Law, slips: Sequence[Callable[..., Any]]) -> Law:
    """No case hides a wrong factor or sign, so a small check lets the main check's slips pass.

    Once the main check has been passed, a second trial applies the law itself.
    """

    def judge(case: Case, result: Any) -> str | None:
        complaint = law(case, result)
        if complaint and any(reproduces(slip, [(case, result)]) for slip in slips):
            return None
        return complaint

    return judge


def batch_checks(
    main: str, title: str, names: str, law: Law, slips: Sequence[Callable[..., Any]] = ()
) -> list[Check]:
    of = partial(cases.arguments, names)
    lenient = forgiving(law, slips)
    return [
        Check(
            main,
            title,
            [Trial(of(cases.batch), BATCH_SIZES, law), Trial(of(cases.settled_batch), (2,), law)],
            share=7,
        ),
        Check(
            "negative",
            "Is right when all the next state's values are negative",
            [
                Trial(of(cases.plain_negative_batch), (1, 2), lenient),
                Trial(of(cases.negative_batch), (1, 2, 4), law, after=main),
            ],
        ),
        Check(
            "terminated",
            "Adds no future value in a row that is terminated",
            [
                Trial(of(cases.plain_terminal_batch), (1, 2), lenient),
                Trial(of(cases.terminal_batch), (1, 2, 3, 4, 9), law, after=main),
            ],
            share=2,
        ),
    ]


either = laws.gives_either_policy_gradient

EXERCISES = [
    Exercise(
        deep.dqn_targets,
        returns=forms.table(lambda case: case["rewards"].shape),
        checks=batch_checks(
            "targets",
            "Gives each row its reward plus gamma times its best next value",
            cases.FOR_TARGETS,
            laws.gives_targets,
        ),
        mistakes=dqn_mistakes.DQN_TARGETS,
    ),
    Exercise(
        deep.dqn_loss,
        returns=forms.number,
        checks=batch_checks(
            "loss",
            "Gives the batch mean of (y - q[action]) squared",
            cases.FOR_LOSS,
            laws.gives_loss,
            [mistake.wrong for mistake in dqn_mistakes.LOSS_SLIPS],
        ),
        mistakes=dqn_mistakes.DQN_LOSS,
    ),
    Exercise(
        deep.dqn_gradient,
        returns=forms.table(lambda case: case["W"].shape),
        checks=batch_checks(
            "gradient",
            "Gives the gradient of the loss in W, with y held constant",
            cases.FOR_GRADIENT,
            laws.gives_gradient,
            [mistake.wrong for mistake in dqn_mistakes.GRADIENT_SLIPS],
        ),
        mistakes=dqn_mistakes.DQN_GRADIENT,
    ),
    Exercise(
        deep.reinforce_gradient,
        returns=forms.table(lambda case: case["theta"].shape),
        checks=[
            Check(
                "gradient",
                "Weights the gradient of each step's log-probability by the return from that step",
                [
                    Trial(cases.plain_episode, (1, 2, 3), either),
                    Trial(cases.episode, (1, 2, 3, 4, 5, 6, 7, 8, 9, 110), either),
                    Trial(cases.whole_episode, (2, 4), either),
                    Trial(cases.cancelling_episode, (2,), either),
                ],
                share=11,
            ),
            Check(
                "revisits",
                "Adds up the steps of a state that is visited more than once",
                [
                    Trial(
                        cases.plain_looping_episode,
                        (3, 4),
                        forgiving(either, reinforce_mistakes.SLIPS),
                    ),
                    Trial(cases.looping_episode, (2, 4, 9, 130), either, after="gradient"),
                ],
                share=2,
            ),
            Check(
                "gamma_t",
                "Multiplies the term of step t by gamma ** t",
                [
                    Trial(
                        cases.plain_episode,
                        (2, 3),
                        forgiving(laws.gives_policy_gradient, reinforce_mistakes.SLIPS),
                    ),
                    Trial(cases.episode, (2, 4, 6, 30), laws.gives_policy_gradient, "gradient"),
                ],
                share=2,
            ),
        ],
        mistakes=reinforce_mistakes.REINFORCE_GRADIENT,
    ),
]
