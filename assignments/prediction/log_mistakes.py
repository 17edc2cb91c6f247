"""Known mistakes in learning from a log: estimating a model, and averaging samples."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from assignments import named
from assignments.formulas import IGNORES_TERMINATED
from grader import Case, Evidence, Mistake
from reference.laws.prediction import pack
from reference.prediction import estimate_model, sample_average_values, td_update

from .td_mistakes import TARGET_SLIPS, Update

Solver = Callable[..., Any]
Rewrite = Callable[[list[Any]], Iterable[Any]]

_SHARES, _REWARDS, _WHOLE = np.s_[..., :-1], np.s_[..., -1], np.s_[...]
_DIVISION = "ZeroDivisionError"

_LAST = "last-sample-only", "Each sample overwrites the ones before it, so only the last counts."
_REPEATS = "repeats-dropped", "Equal samples count only once, but each one that is listed counts."
_WHOLE_LOG = (
    "divides-by-whole-log",
    "A sum is divided by the length of the whole log, not by the number of samples in that sum.",
)
_SKIPS = (
    "skips-terminated",
    "Terminated transitions are left out, but they are samples too, often with the main reward.",
)
_EMPTY = (
    "divides-by-zero-samples",
    "Where there is no sample, a sum is divided by a count of zero. That needs a case of its own.",
)


def same(case: Case, got: Any, expected: Any) -> bool:
    """NaN equals NaN here, since that is what some mistakes give."""
    scale = np.abs(np.nan_to_num(expected)).max(initial=1)
    return bool(np.allclose(got, expected, rtol=0, atol=1e-5 * scale, equal_nan=True))


def _on(rewrite: Rewrite, solver: Solver) -> Solver:
    return lambda transitions, *args: solver(list(rewrite(transitions)), *args)


def _last_of_each(key_length: int) -> Rewrite:
    return lambda log: {step[:key_length]: step for step in log}.values()


def _unterminated(log: list[Any]) -> Iterable[Any]:
    return (step for step in log if not step[4])


def _transition_order(solver: Solver) -> Mistake:
    def wrong(log: list[Any], *args: Any) -> Any:
        return solver([(s, a, r, s_next, done) for s, a, s_next, r, done in log], *args)

    return Mistake(
        *named.TRANSITION_ORDER,
        wrong,
        symptom=named.TRANSITION_ORDER_SYMPTOM,
    )


def _tries(transitions: list[Any], n_states: int, n_actions: int) -> Any:
    tries = np.zeros((n_states, n_actions, 1))
    for s, a, *_ in transitions:
        tries[s, a] += 1
    return tries


def _divided_by(count: Callable[[Any], Any]) -> Solver:
    """Each pair's counts and rewards are divided by `count` of all the pairs' tries."""

    def wrong(*args: Any) -> Any:
        tries = _tries(*args)
        model = pack(*estimate_model(*args)) * tries / count(tries)
        return model[_SHARES], model[_REWARDS]

    return wrong


def _in_part(id: str, text: str, wrong: Solver, part: Any, check: str) -> Mistake:
    """A mistake that is told from T alone or R alone, whatever becomes of the other."""

    def recognise(evidence: Evidence) -> bool:
        return all(
            same(case, model[part], pack(*wrong(*case.values()))[part]) for case, model in evidence
        )

    return Mistake(id, text, wrong, recognise, only_in=[check])


def _only_in_T(wrong: Solver) -> Solver:
    return lambda *args: (wrong(*args)[0], estimate_model(*args)[1])


def _only_in_R(wrong: Solver) -> Solver:
    return lambda *args: (estimate_model(*args)[0], wrong(*args)[1])


def _one_for_each_outcome(log: list[Any]) -> Iterable[Any]:
    return {(step[0], step[1], step[3]): step for step in log}.values()


def _halving(transitions: list[Any], *shape: int) -> Any:
    R = np.zeros(shape)
    for s, a, r, *_ in transitions:
        R[s, a] = (R[s, a] + r) / 2
    return None, R


def _untried(
    id: str, text: str, wrong: Solver, shows: Callable[[Any], Any], symptom: str | None = None
) -> Mistake:
    """`shows` is given the rows of the untried pairs, and says which of them have the mistake."""

    def recognise(evidence: Evidence) -> bool:
        return all(shows(model[_tries(**case)[..., 0] == 0]).all() for case, model in evidence)

    return Mistake(id, text, wrong, recognise, symptom, only_in=["untried"])


def _uniform_if_untried(*args: Any) -> Any:
    T, R = estimate_model(*args)
    return np.where(_tries(*args), T, 1 / len(T)), R


_PER_STATE = (
    "divides-by-state-visits",
    "A pair's samples are divided by the visits to its state, not by the tries of that pair.",
    _divided_by(lambda tries: np.maximum(tries.sum(axis=1, keepdims=True), 1)),
)
_IN_EITHER_PART: list[tuple[str, str, Solver]] = [
    (*named.SUM_NOT_MEAN, _divided_by(lambda tries: 1)),
    (*_WHOLE_LOG, _divided_by(np.sum)),
    (*_LAST, _on(_last_of_each(2), estimate_model)),
    (*_REPEATS, _on(dict.fromkeys, estimate_model)),
    _PER_STATE,
]
_IN_SHARES: list[tuple[str, str, Solver]] = [
    *_IN_EITHER_PART,
    (
        "outcomes-not-counted",
        "Every next state that was seen gets the same share, however often it was seen.",
        _on(_one_for_each_outcome, estimate_model),
    ),
]
_IN_REWARDS: list[tuple[str, str, Solver]] = [
    *_IN_EITHER_PART,
    (
        "running-mean-halves",
        "Each reward is averaged with the estimate so far, so later samples count for more.",
        _halving,
    ),
]

ESTIMATE_MODEL = [
    *(_in_part(id, text, _only_in_T(wrong), _SHARES, "shares") for id, text, wrong in _IN_SHARES),
    *(
        _in_part(id, text, _only_in_R(wrong), _REWARDS, "rewards")
        for id, text, wrong in _IN_REWARDS
    ),
    _untried(
        *_EMPTY,
        _divided_by(lambda tries: tries),
        lambda rows: np.isnan(rows).any(axis=1),
        _DIVISION,
    ),
    _untried(
        "untried-pair-filled-in",
        "A pair that was never tried is given a distribution, but its row of T must stay zero.",
        _uniform_if_untried,
        lambda rows: np.isclose(rows[_SHARES].sum(axis=1), 1),
    ),
    _in_part(*_SKIPS, _on(_unterminated, estimate_model), _WHOLE, "terminated"),
    _transition_order(estimate_model),
]


def _combining(
    combine: Callable[[list[Any], list[Any]], Any], update: Update = td_update
) -> Solver:
    """`combine` makes a state's value from its (action, sample) pairs and the whole log."""

    def wrong(transitions: list[Any], V: Any, gamma: float) -> Any:
        own: dict[int, list[Any]] = {}
        for s, a, r, s_next, terminated in transitions:
            own.setdefault(s, []).append((a, update(V, s, r, s_next, terminated, 1, gamma)))
        return [combine(own[s], transitions) if s in own else V[s] for s in range(len(V))]

    return wrong


def _total(own: list[Any], _: Any = None) -> Any:
    return sum(sample for _, sample in own)


def _mean(own: list[Any], _: Any = None) -> Any:
    return _total(own) / len(own)


def _action_means(own: list[Any]) -> list[float]:
    return [_mean([pair for pair in own if pair[0] == a]) for a in dict(own)]


def _in_place(order: Callable[[Iterable[int]], Iterable[int]]) -> Solver:
    def wrong(transitions: list[Any], V: Any, gamma: float) -> Any:
        for s in order(step[0] for step in transitions):
            V[s] = sample_average_values(transitions, V, gamma)[s]
        return V

    return wrong


def _without_sample(value: float) -> Solver:
    def wrong(transitions: list[Any], V: Any, gamma: float) -> Any:
        sampled = np.isin(range(len(V)), [step[0] for step in transitions])
        return np.where(sampled, sample_average_values(transitions, V, gamma), value)

    return wrong


SAMPLE_AVERAGE_VALUES = [
    *(Mistake(slip.id, slip.text, _combining(_mean, slip.wrong)) for slip in TARGET_SLIPS),
    Mistake(*named.SUM_NOT_MEAN, _combining(_total)),
    Mistake(*_WHOLE_LOG, _combining(lambda own, log: _total(own) / len(log))),
    Mistake(*_LAST, _on(_last_of_each(1), sample_average_values)),
    Mistake(*_REPEATS, _on(dict.fromkeys, sample_average_values)),
    Mistake(
        "best-action-only",
        "Only the best action's samples count. Prediction averages them all, and takes no maximum.",
        _combining(lambda own, _: max(_action_means(own))),
    ),
    Mistake(
        "mean-of-action-means",
        "Each action counts equally, however often it was taken, but each sample must.",
        _combining(lambda own, _: np.mean(_action_means(own))),
    ),
    *(
        Mistake(
            "sweeps-in-place",
            "New values are written into V while it is still being read, so later states use "
            "them. Every sample must come from the given V.",
            _in_place(order),
        )
        for order in (lambda states: sorted(set(states)), dict.fromkeys)
    ),
    Mistake(
        "unsampled-state-zeroed",
        "A state with no sample is given the value 0, but it must keep the value that it had.",
        _without_sample(0),
        only_in=["no_sample"],
    ),
    Mistake(*_EMPTY, _without_sample(np.nan), symptom=_DIVISION, only_in=["no_sample"]),
    Mistake(
        *IGNORES_TERMINATED,
        _on(lambda log: ((*step[:4], False) for step in log), sample_average_values),
    ),
    Mistake(*_SKIPS, _on(_unterminated, sample_average_values)),
    _transition_order(sample_average_values),
]
