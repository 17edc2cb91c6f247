"""Known mistakes in one update, and in learning from a log."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from assignments import named
from assignments.formulas import IGNORES_TERMINATED, SLIPS, Formula
from grader import Mistake, swap
from reference.control import offline_q_learning, q_learning_update, sarsa_update

Update = Callable[..., float]
Future = Callable[[Any, int, int, int, int], float]
"""Of Q, s, a, s_next and a_next."""


def _right_formula(old: float, r: float, future: float, alpha: float, gamma: float) -> float:
    table: Any = [[old], [future]]
    return q_learning_update(table, 0, 0, r, 1, False, alpha, gamma)


def _best(Q: Any, s: int, a: int, s_next: int, a_next: int) -> float:
    return float(max(Q[s_next]))


def _taken(Q: Any, s: int, a: int, s_next: int, a_next: int) -> float:
    return float(Q[s_next][a_next])


def _update(future: Future, formula: Formula = _right_formula) -> Update:
    """It takes the arguments of either update: `a_next` may be left out."""

    def wrong(Q: Any, s: int, a: int, r: float, s_next: int, *rest: Any) -> float:
        a_next, terminated, alpha, gamma = (0, *rest)[-4:]
        later = 0.0 if terminated else future(Q, s, a, s_next, a_next)
        return formula(Q[s][a], r, later, alpha, gamma)

    return wrong


def _unmasked(update: Update) -> Update:
    return lambda *args: update(*args[:-3], False, *args[-2:])


def _whole_numbers(update: Update) -> Mistake:
    return Mistake(
        *named.INTEGER_TABLE,
        lambda *args: int(update(*args)),
    )


SHARED_ROWS = (
    "rows-are-one-list",
    "All rows of the table are one and the same list, as after [[0.0] * m] * n.",
)


def in_every_row(update: Update) -> Update:
    def wrong(Q: Any, s: int, a: int, *rest: Any) -> float:
        Q[:, a] = update(Q, s, a, *rest)
        return float(Q[s, a])

    return wrong


def has_equal_rows(tables: list[Any]) -> bool:
    return any(table.any() for table in tables) and all((t == t[0]).all() for t in tables)


_Q_LEARNING = [
    *(Mistake(slip.id, slip.text, _update(_best, slip.formula)) for slip in SLIPS),
    Mistake(
        *named.MAX_STARTS_AT_ZERO,
        _update(lambda Q, s, a, s_next, a_next: max(0, *Q[s_next])),
    ),
    Mistake(
        *named.ARGMAX_FOR_MAX,
        _update(lambda Q, s, a, s_next, a_next: float(np.argmax(Q[s_next]))),
    ),
    Mistake(
        "max-of-current-state",
        "The maximum is taken over the current state's values, not the next state's.",
        _update(lambda Q, s, a, s_next, a_next: max(Q[s])),
    ),
]
_SAME_ACTION = Mistake(
    *named.TARGET_USES_SAME_ACTION,
    _update(lambda Q, s, a, s_next, a_next: Q[s_next][a]),
)
_SARSA = [
    *(Mistake(slip.id, slip.text, _update(_taken, slip.formula)) for slip in SLIPS),
    Mistake(
        "sarsa-uses-max",
        "The target uses the best next action, which makes this Q-learning. SARSA uses the "
        "action that is taken next.",
        _update(_best),
    ),
]

_TRIED_ONLY = Mistake(
    "max-over-tried-actions",
    "The maximum covers only the actions that have been updated, but one that was never tried "
    "counts too, with its value of 0.",
    _update(lambda Q, s, a, s_next, a_next: max(filter(None, Q[s_next]), default=0)),
)

IN_Q_LEARNING_LOOP = [*_Q_LEARNING, _SAME_ACTION, _TRIED_ONLY, _whole_numbers(q_learning_update)]
IN_SARSA_LOOP = [*_SARSA, _SAME_ACTION, _whole_numbers(sarsa_update)]

Q_LEARNING_UPDATE = [
    *_Q_LEARNING,
    _SAME_ACTION,
    Mistake(*IGNORES_TERMINATED, _unmasked(q_learning_update)),
]
SARSA_UPDATE = [*_SARSA, _SAME_ACTION, Mistake(*IGNORES_TERMINATED, _unmasked(sarsa_update))]


def _reward_and_state_swapped(transitions: Any, *args: Any) -> Any:
    swapped = [(s, a, r, s_next, done) for s, a, s_next, r, done in transitions]
    return offline_q_learning(swapped, *args)


def _with_passes(passes: Callable[[int], int]) -> Callable[..., Any]:
    return lambda log, n, m, alpha, gamma, asked: offline_q_learning(
        log, n, m, alpha, gamma, passes(asked)
    )


OFFLINE_Q_LEARNING = [
    *(
        replace(mistake, wrong=swap(offline_q_learning, q_learning_update=mistake.wrong))
        for mistake in IN_Q_LEARNING_LOOP
    ),
    *(
        Mistake(
            "only-one-pass",
            "The result is that of a single pass. Is `passes` unused, or Q made anew in each?",
            _with_passes(passes),
        )
        for passes in (lambda asked: 1, lambda asked: min(asked, 1))
    ),
    Mistake(
        *SHARED_ROWS,
        swap(offline_q_learning, q_learning_update=in_every_row(q_learning_update)),
        lambda evidence: has_equal_rows([table for _, table in evidence]),
    ),
    Mistake(
        *named.TRANSITIONS_REVERSED,
        lambda transitions, *args: offline_q_learning(transitions[::-1], *args),
    ),
    Mistake(
        *named.TRANSITION_ORDER,
        _reward_and_state_swapped,
        symptom=named.TRANSITION_ORDER_SYMPTOM,
    ),
]
