"""Known mistakes in the targets, the loss and the gradient of deep Q-learning."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from assignments import named
from assignments.formulas import IGNORES_TERMINATED, SLIPS
from grader import Evidence, Mistake, swap
from reference import deep
from reference.deep import chosen_values, dqn_gradient, dqn_loss, dqn_targets

from .matching import REPEATS_OVERWRITTEN, SIGN_FLIPPED, Rule, reproduces


def _with_future(future: Callable[[Any], Any]) -> Rule:
    return lambda r, next_q, terminated, gamma: np.where(terminated, r, r + gamma * future(next_q))


def _with_formula(formula: Callable[..., Any]) -> Rule:
    """A target is an update from 0 with alpha = 1."""
    return lambda r, next_q, terminated, gamma: formula(
        0, r, next_q.max(axis=1) * ~terminated, 1, gamma
    )


_IN_TARGETS = [
    *(
        Mistake(slip.id, slip.text, _with_formula(slip.formula))
        for slip in SLIPS
        if slip.id in ("no-discount", "discounted-reward", "no-future-value")
    ),
    Mistake(
        *named.REWARD_LEFT_OUT,
        lambda r, *rest: dqn_targets(0 * r, *rest),
    ),
    Mistake(
        *named.MAX_STARTS_AT_ZERO,
        _with_future(lambda next_q: next_q.max(axis=1, initial=0)),
    ),
    Mistake(
        *named.ARGMAX_FOR_MAX,
        _with_future(lambda next_q: next_q.argmax(axis=1)),
    ),
    Mistake(
        "mean-for-max",
        "The target uses the mean of the next values where it needs the largest.",
        _with_future(lambda next_q: next_q.mean(axis=1)),
    ),
    Mistake(
        "max-over-whole-batch",
        "One maximum is taken over the whole of next_q, but each row needs its own: axis=1.",
        _with_future(np.max),
    ),
    Mistake(
        *IGNORES_TERMINATED,
        lambda r, next_q, terminated, gamma: dqn_targets(r, next_q, terminated & False, gamma),
    ),
    Mistake(
        "terminated-inverted",
        "The mask is the wrong way round: the next value is added only in the terminated rows.",
        lambda r, next_q, terminated, gamma: dqn_targets(r, next_q, ~terminated, gamma),
    ),
    Mistake(
        "terminal-reward-masked",
        "The mask covers the reward too, so a terminated row's target is 0 and not its reward.",
        lambda r, next_q, terminated, gamma: (
            dqn_targets(r, next_q, terminated, gamma) * ~terminated
        ),
    ),
    Mistake(
        "array-in-if",
        "An `if` is given a whole array, but each row must be treated apart. Use np.where, a "
        "mask or a loop over the rows.",
        lambda r, next_q, terminated, gamma: (
            r if terminated else dqn_targets(r, next_q, terminated, gamma)
        ),
        symptom=r"(?s)truth value of an array.*\bif (not )?(terminated|dones?)( else|:)",
    ),
]


def _wrong_axis(using: Callable[[Rule], Rule]) -> Mistake:
    """Only a batch that is as long as it is wide gives a result that every variant shares."""
    wrong = using(_with_future(lambda next_q: next_q.max(axis=0)))

    def recognise(evidence: Evidence) -> bool:
        square = [
            (case, result)
            for case, result in evidence
            if len(case["rewards"]) == case["W" if "W" in case else "next_q"].shape[1]
        ]
        return reproduces(wrong, square)

    return Mistake(
        "max-over-wrong-axis",
        "The maximum runs down the batch (axis=0), but it must run over the actions (axis=1).",
        wrong,
        recognise,
        symptom="broadcast|shape|IndexError|sequence",
    )


def _from_targets(solution: Rule) -> list[Mistake]:
    def using(targets: Rule) -> Rule:
        return swap(solution, dqn_targets=targets)

    return [*(replace(m, wrong=using(m.wrong)) for m in _IN_TARGETS), _wrong_axis(using)]


_BROADCAST = (
    "column-against-vector",
    "A column of shape (B, 1) meets a vector of shape (B,), so NumPy pairs every row with every "
    "other in a (B, B) array. Keep both flat.",
)
_column_targets = _with_future(lambda next_q: next_q.max(axis=1, keepdims=True))

DQN_TARGETS = [
    *_IN_TARGETS,
    _wrong_axis(lambda targets: targets),
    Mistake(
        *_BROADCAST,
        _column_targets,
        symptom=r"returned an array or list of shape \((\d+), \1\).*table of shape \(\1,\)",
    ),
]


def _loss(of: Callable[[Any, Any, Any], Any]) -> Rule:
    """`of` takes q, the actions and the right targets."""
    return lambda q, actions, *rest: of(q, actions, dqn_targets(*rest))


def _of_errors(measure: Callable[[Any], Any]) -> Rule:
    return _loss(lambda q, actions, y: measure(y - chosen_values(q, actions)))


def _huber(errors: Any) -> Any:
    return np.where(np.abs(errors) < 1, errors**2 / 2, np.abs(errors) - 0.5).mean()


_HALF = (
    "half-factor",
    "The result is half of the right one. This loss has no factor 1/2, so its derivative keeps "
    "the 2 from the square.",
)
_OVER_ACTIONS = (
    "mean-over-all-entries",
    "The sum is divided by all B * m entries of q, but the mean is over the B rows.",
)
_BEST = (
    "best-value-for-chosen",
    "The target is compared with the row's largest value, not with that of the action taken.",
)
_EVERY_ACTION = (
    "every-action-in-loss",
    "A row's target is applied to all its actions, but it says something only of the one taken.",
)
_SAME_ACTION = (
    "target-uses-same-action",
    "The target looks up the action that was just taken in the next state, not the best one.",
)
_NO_TARGET = (
    "no-bellman-target",
    "q is compared with next_q itself, so the rewards and gamma play no part. It must be "
    "compared with the target y.",
)

LOSS_SLIPS = [
    Mistake(*_HALF, _of_errors(lambda e: np.mean(e**2) / 2)),
    Mistake(*_OVER_ACTIONS, lambda q, *rest: dqn_loss(q, *rest) / q.shape[1]),
    Mistake(*_BEST, swap(dqn_loss, chosen_values=lambda q, actions: q.max(axis=1))),
    Mistake(*_EVERY_ACTION, _loss(lambda q, actions, y: np.mean((y[:, None] - q) ** 2))),
    *(
        Mistake(
            "not-squared-error",
            "The errors are right, but the loss must be the mean of their squares: square each "
            "one, then average, and take no root.",
            _of_errors(measure),
        )
        for measure in (
            np.mean,
            lambda e: -np.mean(e),
            lambda e: np.mean(np.abs(e)),
            lambda e: np.mean(e) ** 2,
            lambda e: np.sqrt(np.mean(e**2)),
            _huber,
        )
    ),
]
"""They leave the targets as they are."""

DQN_LOSS = [
    *_from_targets(dqn_loss),
    *LOSS_SLIPS,
    Mistake(*named.SUM_NOT_MEAN, _of_errors(lambda e: np.sum(e**2))),
    Mistake(*_BROADCAST, swap(dqn_loss, dqn_targets=_column_targets)),
    Mistake(*_BROADCAST, swap(dqn_loss, dqn_targets=lambda *args: dqn_targets(*args)[:, None])),
    Mistake(
        "columns-for-entries",
        "q[:, actions] takes whole columns, which gives a (B, B) array. Each row needs its own "
        "entry: index the rows with np.arange(B).",
        swap(dqn_loss, chosen_values=lambda q, actions: q[:, actions]),
    ),
    Mistake(
        "chosen-values-summed",
        "The values of the actions taken are summed over the whole batch, so every target is "
        "compared with one total. Sum along axis=1 only.",
        swap(dqn_loss, chosen_values=lambda q, actions: chosen_values(q, actions).sum()),
    ),
    Mistake(
        *_SAME_ACTION,
        lambda q, a, r, next_q, *rest: dqn_loss(q, a, r, chosen_values(next_q, a)[:, None], *rest),
    ),
    *(
        Mistake(*_NO_TARGET, wrong)
        for wrong in (
            lambda q, a, r, next_q, *_: np.mean((next_q - q) ** 2),
            lambda q, a, r, next_q, *_: np.mean(chosen_values(next_q - q, a) ** 2),
            lambda q, a, r, next_q, *_: np.mean((next_q.max(axis=1) - chosen_values(q, a)) ** 2),
        )
    ),
]


def _times(factor: Callable[[Any, Any], float]) -> Rule:
    """`factor` takes W and the states."""
    return lambda W, states, *rest: factor(W, states) * dqn_gradient(W, states, *rest)


def _from_q(gradient_in_q: Callable[[Any, Any, Any], Any]) -> Rule:
    return swap(dqn_gradient, loss_gradient_in_q=gradient_in_q)


def _through_target(
    W: Any, states: Any, actions: Any, r: Any, next_states: Any, terminated: Any, gamma: float
) -> Any:
    next_q = next_states @ W
    y = dqn_targets(r, next_q, terminated, gamma)
    in_q = deep.loss_gradient_in_q(states @ W, actions, y)
    in_y = -in_q.sum(axis=1) * ~terminated
    in_next_q = gamma * in_y[:, None] * np.eye(W.shape[1])[next_q.argmax(axis=1)]
    return states.T @ in_q + next_states.T @ in_next_q


def _with_next_features(W: Any, states: Any, actions: Any, r: Any, after: Any, *rest: Any) -> Any:
    y = dqn_targets(r, after @ W, *rest)
    return after.T @ deep.loss_gradient_in_q(states @ W, actions, y)


def _last_of_each_action(q: Any, actions: Any, y: Any) -> Any:
    is_last = [a not in actions[row + 1 :] for row, a in enumerate(actions)]
    return deep.loss_gradient_in_q(q, actions, y) * np.array(is_last)[:, None]


GRADIENT_SLIPS = [
    Mistake(*_HALF, _times(lambda W, states: 0.5)),
    Mistake(*SIGN_FLIPPED, _times(lambda W, states: -1)),
    Mistake(
        "update-for-gradient",
        "This is the direction of the Q-learning update, (y - q) times the features. The "
        "gradient of the loss is -2 times that.",
        _times(lambda W, states: -0.5),
    ),
    Mistake(*_OVER_ACTIONS, _times(lambda W, states: 1 / W.shape[1])),
    Mistake(
        "gradient-through-target",
        "The target y is differentiated too, since it depends on W. It must be held constant, "
        "like a label.",
        _through_target,
    ),
    Mistake(
        "features-of-next-state",
        "The errors are multiplied by next_states, but q is made from states.",
        _with_next_features,
    ),
    Mistake(
        *_BEST,
        _from_q(swap(deep.loss_gradient_in_q, chosen_values=lambda q, actions: q.max(axis=1))),
    ),
    Mistake(*_EVERY_ACTION, _from_q(lambda q, actions, y: -2 * (y[:, None] - q) / len(q))),
]
"""They leave the targets as they are."""

DQN_GRADIENT = [
    *_from_targets(dqn_gradient),
    *GRADIENT_SLIPS,
    Mistake(*named.SUM_NOT_MEAN, _times(lambda W, states: len(states))),
    Mistake(*REPEATS_OVERWRITTEN, _from_q(_last_of_each_action)),
]
