"""Known mistakes in TD(0): in one update, and in the loop.

The policy is fixed, so a loop's mistake in learning is a way to learn from a finished episode. It
is recognised by applying that to the steps that the student took.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from assignments import named
from assignments.formulas import IGNORES_TERMINATED, SLIPS, Formula
from assignments.loops import TIME_LIMIT_AS_TERMINAL, environment_mistakes
from grader import Case, Evidence, Mistake
from reference.precision import first_difference, rounding
from reference.prediction import td_prediction, td_update
from reference.replay import Run, Step

Update = Callable[..., float]
Learn = Callable[[Any, list[Step], float, float], None]
"""Changes V, given one episode, alpha and gamma."""
Choose = Callable[[Any, Any, int, int], int]
"""Of the environment, the policy, the episode's start state and the current state."""


def _following(formula: Formula) -> Update:
    return lambda V, s, r, s_next, terminated, alpha, gamma: formula(
        V[s], r, 0.0 if terminated else V[s_next], alpha, gamma
    )


_IN_UPDATE = [
    *(Mistake(slip.id, slip.text, _following(slip.formula)) for slip in SLIPS),
    Mistake(
        *named.REWARD_LEFT_OUT,
        lambda V, s, r, *rest: td_update(V, s, 0.0, *rest),
    ),
    Mistake(
        "value-of-current-state",
        "The target uses the value of the current state where it needs that of the next state.",
        lambda V, s, r, s_next, *rest: td_update(V, s, r, s, *rest),
    ),
    Mistake(
        "td-error-reversed",
        "The error is the old estimate minus the target, so the value moves away from the target.",
        lambda V, s, *rest: 2 * V[s] - td_update(V, s, *rest),
    ),
]
_OF_TARGET = "no-discount discounted-reward no-future-value reward-left-out value-of-current-state"

TARGET_SLIPS = [mistake for mistake in _IN_UPDATE if mistake.id in _OF_TARGET.split()]
"""Those that remain when alpha is 1, so that the update gives the target."""

TD_UPDATE = [
    *_IN_UPDATE,
    Mistake(
        *IGNORES_TERMINATED,
        lambda V, s, r, s_next, _, *rest: td_update(V, s, r, s_next, False, *rest),
    ),
]


def _stepwise(update: Update = td_update, rewrite: Callable[[list[Any]], Any] = list) -> Learn:
    def learn(V: Any, steps: list[Step], alpha: float, gamma: float) -> None:
        for s, _, r, s_next, terminated, _ in rewrite(steps):
            V[s] = update(V, s, r, s_next, terminated, alpha, gamma)

    return learn


_RIGHT = _stepwise()


@dataclass(frozen=True)
class Loop:
    """A loop that plays an episode and then learns from it. By default it is right."""

    learn: Learn = _RIGHT
    choose: Choose = lambda env, policy, start, s: policy[s]

    def __call__(self, env: Any, policy: Any, episodes: int, alpha: float, gamma: float) -> Any:
        V = np.zeros(len(policy))
        for _ in range(episodes):
            start, _ = env.reset()
            steps: list[Step] = []
            while not (steps and any(steps[-1][4:])):
                s = steps[-1][3] if steps else start
                a = self.choose(env, policy, start, s)
                s_next, r, terminated, truncated, _ = env.step(a)
                steps.append((s, a, r, s_next, terminated, truncated))
            self.learn(V, steps, alpha, gamma)
        return V

    def gives_tables(self, evidence: Evidence) -> bool:
        return all(self._gives_table(case, run) for case, run in evidence)

    def takes_actions(self, evidence: Evidence) -> bool:
        return all(
            a == self.choose(None, case["policy"], steps[0][0], s)
            for case, run in evidence
            for steps in run.episodes
            for s, a, *_ in steps
        )

    def _gives_table(self, case: Case, run: Run) -> bool:
        V = np.zeros(len(run.table))
        for steps in run.episodes:
            self.learn(V, steps, case["alpha"], case["gamma"])
        # A wrong rule can grow far beyond the values that a run's own tolerance allows for.
        tolerance = max(run.tolerance(case), rounding(np.abs(V).max()))
        return first_difference(run.table, V, tolerance) is None


def _learning(id: str, text: str, learn: Learn, *only_in: str) -> Mistake:
    loop = Loop(learn)
    return Mistake(id, text, loop, loop.gives_tables, only_in=only_in or ["updates", "time_limit"])


def _rewards_one_late(steps: list[Any]) -> list[Any]:
    earlier = [0.0, *(step[2] for step in steps)]
    return [(*step[:2], r, *step[3:]) for step, r in zip(steps, earlier, strict=False)]


def _rewards_one_early(steps: list[Any]) -> list[Any]:
    later = [*(step[2] for step in steps[1:]), 0.0]
    return [(*step[:2], r, *step[3:]) for step, r in zip(steps, later, strict=True)]


def _every_entry(own_errors: bool) -> Learn:
    def learn(V: Any, steps: list[Step], alpha: float, gamma: float) -> None:
        for s, _, r, s_next, terminated, _ in steps:
            target = td_update(V, s, r, s_next, terminated, 1, gamma)
            V += alpha * (target - (V if own_errors else V[s]))

    return learn


def _unmasked(learn: Learn) -> Learn:
    """A loop need not test `terminated`, which shows once it writes to the terminal state."""
    return lambda V, steps, *rest: learn(
        V, [(s, a, r, to, False, cut) for s, a, r, to, _, cut in steps], *rest
    )


def _monte_carlo(backwards: bool) -> Learn:
    def learn(V: Any, steps: list[Step], alpha: float, gamma: float) -> None:
        G, returns = 0.0, []
        for s, _, r, *_ in reversed(steps):
            G = r + gamma * G
            returns.append((s, G))
        for s, G in returns if backwards else reversed(returns):
            V[s] += alpha * (G - V[s])

    return learn


def _from_zeros(V: Any, steps: list[Step], alpha: float, gamma: float) -> None:
    V[:] = 0
    _RIGHT(V, steps, alpha, gamma)


def _in_plain_dict(env: Any, policy: Any, *_: Any) -> Any:
    V: dict[int, float] = {}
    s, _info = env.reset()
    s_next, r, *_flags = env.step(policy[s])
    return {s: r + V[s_next]}


def _varies_its_actions(evidence: Evidence) -> bool:
    """In one-step episodes, it takes several actions in a state, and mostly not the policy's."""
    steps = [
        (id(case), s, a, a == case["policy"][s])
        for case, run in evidence
        for steps in run.episodes
        for s, a, *_ in steps[:1]
    ]
    varies = len(set(steps)) > len({step[:2] for step in steps})
    return varies and sum(step[3] for step in steps) < 0.6 * len(steps)


def _choosing(id: str, text: str, choose: Choose) -> Mistake:
    loop = Loop(choose=choose)
    return Mistake(id, text, loop, loop.takes_actions, only_in=["policy"])


TD_PREDICTION = [
    # With no reward V stays at zero, and that has other causes too.
    *(_learning(m.id, m.text, _stepwise(m.wrong)) for m in _IN_UPDATE if m.id != "reward-left-out"),
    _learning(
        "values-stay-zero",
        "V is still all zeros. Is each new value stored in V[s], and is the reward in the target?",
        _stepwise(lambda *_: 0.0),
    ),
    _learning(
        *named.INTEGER_TABLE,
        _stepwise(lambda *args: int(td_update(*args))),
    ),
    *(
        _learning(
            *named.NO_FINAL_UPDATE,
            _stepwise(rewrite=rewrite),
        )
        for rewrite in (lambda steps: steps[:-1], lambda steps: [x for x in steps if not x[4]])
    ),
    *(
        _learning(id, f"Each update uses the reward of the step {when}, not of its own.", learn)
        for id, when, learn in (
            ("reward-one-step-late", "before", _stepwise(rewrite=_rewards_one_late)),
            ("reward-one-step-early", "after", _stepwise(rewrite=_rewards_one_early)),
        )
    ),
    _learning(
        "state-not-advanced",
        "Every update goes to the start state, because s is never set to s_next.",
        _stepwise(rewrite=lambda steps: [(steps[0][0], *step[1:]) for step in steps]),
    ),
    _learning(
        *named.TRANSITIONS_REVERSED,
        _stepwise(rewrite=lambda steps: steps[::-1]),
    ),
    *(
        _learning(
            "updates-every-entry",
            "Each step changes the whole of V, but it must change the one entry V[s].",
            learn,
        )
        for masked in (_every_entry(own_errors=False), _every_entry(own_errors=True))
        for learn in (masked, _unmasked(masked))
    ),
    *(
        _learning(
            "monte-carlo-target",
            "The target is the whole return to the end of the episode, which is Monte Carlo. "
            "TD(0) uses one reward and the next state's value.",
            _monte_carlo(backwards),
        )
        for backwards in (False, True)
    ),
    _learning(
        "table-reset-each-episode",
        "V starts again from zeros in each episode, so only the last episode counts.",
        _from_zeros,
    ),
    _learning(
        *TIME_LIMIT_AS_TERMINAL,
        _stepwise(rewrite=lambda steps: [(*step[:4], any(step[4:]), False) for step in steps]),
        "time_limit",
    ),
    Mistake(
        "unseen-state-in-dict",
        "A state is looked up in a plain dict before it has an entry. Give every state the value "
        "0 first, or use an array.",
        _in_plain_dict,
        Loop().gives_tables,
        symptom=r"(?s)KeyError: \d+\n.*= ?(\{\}|dict\(\))",
        only_in=["updates"],
    ),
    Mistake(
        "ignores-policy",
        "The actions are drawn at random, so the values are not those of the given policy.",
        Loop(choose=lambda env, *_: np.random.randint(env.action_space.n)),
        _varies_its_actions,
        only_in=["policy"],
    ),
    _choosing(
        "action-not-advanced",
        "The start state's action is taken for the whole episode. Look up policy[s] at each step.",
        lambda env, policy, start, s: policy[start],
    ),
    _choosing(
        "always-first-action",
        "Action 0 is always taken. policy[s] is the action itself, so np.argmax of it gives 0.",
        lambda env, policy, start, s: int(np.argmax(policy[s])),
    ),
    Mistake(
        "policy-called",
        "The policy is an array, not a function: the action is policy[s].",
        Loop(choose=lambda env, policy, start, s: policy(s)),
        symptom=r"(?s)'numpy.ndarray' object is not callable.*\b(policy|pi)\(",
    ),
    *environment_mistakes(td_prediction, episodes_at=1),
]
