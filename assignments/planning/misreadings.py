"""Known mistakes in reading P. Each is a right solution that is given another model or gamma."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from assignments.formulas import IGNORES_TERMINATED, SLIPS
from grader import Mistake
from reference.mdp import Model, Outcome

Function = Callable[..., Any]
Outcomes = list[Outcome]
Reading = Callable[[Model, float], tuple[Model, float]]
"""From P and gamma, the ones that the mistake amounts to."""

NO_DISCOUNT, DISCOUNTED_REWARD, NO_FUTURE_VALUE = (
    next((slip.id, slip.text) for slip in SLIPS if slip.id == name)
    for name in ("no-discount", "discounted-reward", "no-future-value")
)


class Misreading(NamedTuple):
    id: str
    text: str
    read: Reading
    only_in: tuple[str, ...] = ()

    def applied_to(self, solution: Function) -> Function:
        def wrong(*args: Any) -> Any:
            case = inspect.signature(solution).bind(*args).arguments
            case["P"], case["gamma"] = self.read(case["P"], case["gamma"])
            return solution(**case)

        return wrong

    def made_in(self, solution: Function) -> Mistake:
        return Mistake(self.id, self.text, self.applied_to(solution), only_in=self.only_in)


def _mapped(P: Model, change: Callable[[int, Outcomes], Outcomes]) -> Model:
    return {s: {a: change(s, outcomes) for a, outcomes in P[s].items()} for s in P}


def _lists(change: Callable[[Outcomes], Outcomes]) -> Reading:
    return lambda P, gamma: (_mapped(P, lambda s, outcomes: change(outcomes)), gamma)


def _each(change: Callable[[float, int, float, bool], Outcome]) -> Reading:
    return _lists(lambda outcomes: [change(*outcome) for outcome in outcomes])


def _one_reward(choose: Callable[[list[float]], float]) -> Reading:
    return _lists(lambda listed: _paying(listed, choose([r for _, _, r, _ in listed])))


def _paying(outcomes: Outcomes, reward: float) -> Outcomes:
    return [(p, s_next, reward, terminated) for p, s_next, _, terminated in outcomes]


def _overwritten(outcomes: Outcomes) -> Outcomes:
    return list({outcome[1]: outcome for outcome in outcomes}.values())


def _chances_overwritten(outcomes: Outcomes) -> Outcomes:
    mean_reward = sum(p * r for p, _, r, _ in outcomes)
    going_on = [outcome for outcome in outcomes if not outcome[3]]
    return [*_paying(_overwritten(going_on), 0), (1, 0, mean_reward, True)]


def _rewards_overwritten(outcomes: Outcomes) -> Outcomes:
    last = {s_next: r for _, s_next, r, _ in outcomes}
    return [(p, s_next, last[s_next], terminated) for p, s_next, _, terminated in outcomes]


def _discounting_rewards(P: Model, gamma: float) -> tuple[Model, float]:
    return _each(lambda p, s_next, r, end: (p, s_next, gamma * r, end))(P, gamma)


def _staying(P: Model, gamma: float) -> tuple[Model, float]:
    return _mapped(P, lambda s, listed: [(p, s, r, end) for p, _, r, end in listed]), gamma


def _paying_at_goal(P: Model, gamma: float) -> tuple[Model, float]:
    return _each(lambda p, s_next, r, end: (p, s_next, float(s_next == len(P) - 1), end))(P, gamma)


def _paying_end_twice(P: Model, gamma: float) -> tuple[Model, float]:
    return _each(lambda p, s_next, r, end: (p, s_next, r + gamma * r * end, end))(P, gamma)


def _marking_terminal_states(keeps_reward: bool) -> Reading:
    """A state that a terminated outcome enters is given a fixed value: that reward, or 0."""

    def read(P: Model, gamma: float) -> tuple[Model, float]:
        fixed = {
            s_next: r * keeps_reward
            for s in P
            for outcomes in P[s].values()
            for _, s_next, r, terminated in outcomes
            if terminated and (s_next != s or not keeps_reward)
        }
        P, gamma = _UNMASKED(P, gamma)
        return _mapped(P, lambda s, old: [(1, s, fixed[s], True)] if s in fixed else old), gamma

    return read


def _variants(id: str, text: str, *readings: Reading, only_in: str = "") -> list[Misreading]:
    return [Misreading(id, text, read, (only_in,) if only_in else ()) for read in readings]


_UNMASKED = _each(lambda p, s_next, r, end: (p, s_next, r, False))

EVERYWHERE = [
    Misreading(*NO_DISCOUNT, lambda P, gamma: (P, 1.0)),
    Misreading(*DISCOUNTED_REWARD, _discounting_rewards),
    *_variants(
        "reward-not-weighted",
        "The rewards are not weighted by their probabilities. Each outcome has a reward of its "
        "own, and p multiplies the whole of r + gamma * V[s_next].",
        _one_reward(lambda rewards: rewards[0]),
        _one_reward(lambda rewards: rewards[-1]),
        _one_reward(lambda rewards: sum(rewards) / len(rewards)),
        _one_reward(sum),
    ),
    *_variants(
        "next-value-not-weighted",
        "The probability multiplies only the reward. It must multiply the whole of "
        "r + gamma * V[s_next].",
        _each(lambda p, s_next, r, end: (1, s_next, p * r, end)),
    ),
    *_variants(
        "ignores-probabilities",
        "All outcomes count alike, but each must be weighted by its probability.",
        _each(lambda p, s_next, r, end: (1, s_next, r, end)),
        _lists(lambda outcomes: [(1 / len(outcomes), *outcome[1:]) for outcome in outcomes]),
    ),
    *_variants(
        "first-outcome-only",
        "Only the first outcome in P[s][a] is used, but the sum is over all of them.",
        _lists(lambda outcomes: [(1, *outcomes[0][1:])]),
        _lists(lambda outcomes: outcomes[:1]),
    ),
    *_variants(
        "last-outcome-only",
        "Only the last outcome in P[s][a] counts. Does each overwrite the sum, with = for +=?",
        _lists(lambda outcomes: outcomes[-1:]),
    ),
    *_variants(
        "repeated-state-overwritten",
        "A next state that is listed twice keeps only its last entry, but both outcomes count.",
        _lists(_overwritten),
        _lists(_chances_overwritten),
        _lists(_rewards_overwritten),
    ),
    *_variants(
        "value-of-current-state",
        "The backup uses the value of the current state, not that of the next state.",
        _staying,
    ),
    *_variants(
        "reward-not-from-model",
        "The reward is 1 for reaching the last state and otherwise 0, as on the frozen lake. It "
        "must be read from P.",
        _paying_at_goal,
    ),
    *_variants(*IGNORES_TERMINATED, _UNMASKED, only_in="terminated"),
    *_variants(
        "final-reward-dropped",
        "A terminated outcome is left out altogether, but its reward still counts.",
        _each(lambda p, s_next, r, end: (p, s_next, 0 if end else r, end)),
        only_in="terminated",
    ),
]

# In a loop the first cannot be told from stopping after one sweep, nor the second from no work.
IN_ONE_BACKUP = [
    Misreading(*NO_FUTURE_VALUE, _each(lambda p, s_next, r, end: (p, s_next, r, True))),
    *_variants(
        "reward-left-out",
        "Only the next state's value counts, and the reward is left out.",
        _each(lambda p, s_next, r, end: (p, s_next, 0, end)),
    ),
]

IN_LOOPS = [
    *_variants(
        "terminal-reward-counted-twice",
        "The reward of a terminated outcome is counted again, as the value of the state that it "
        "leads to. Nothing follows that reward.",
        _paying_end_twice,
        _marking_terminal_states(keeps_reward=True),
        only_in="terminated",
    ),
    *_variants(
        "terminated-marks-state",
        "Every state that some terminated outcome leads to is given the value 0. The flag belongs "
        "to that one outcome, and the state's own value follows from its entries in P.",
        _marking_terminal_states(keeps_reward=False),
        only_in="terminated",
    ),
]
