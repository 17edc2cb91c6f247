"""Chooses the failing call that a student is shown, and writes it up."""

import dataclasses
import hashlib
from collections.abc import Sequence
from textwrap import indent

import numpy as np

from grader.calls import show_call
from grader.exercise import Exercise
from grader.judge.attempts import Answerer, Verdict, attempt_afresh, attempt_all, judge
from grader.report import Outcome
from grader.text import printable, shorten

_READABLE_CALL = 900
_SHORT_CALL_LINES = 12
_LONGEST_CALL = 30_000
_LONGEST_COMPLAINT = 4_000
_PRINTED_LINES = 12
_SMALLER_TRIES = 12


def pick(verdicts: Sequence[Verdict]) -> Verdict | None:
    """The smallest failing call, where one with no usable result comes before a wrong value."""

    def order(verdict: Verdict) -> tuple[bool, bool]:
        failure = verdict.attempt.failure
        return not (failure and failure.fatal), not failure

    return min((verdict for verdict in verdicts if verdict.complaint), key=order, default=None)


def shrink(student: Answerer, exercise: Exercise, verdict: Verdict, seed: int) -> Verdict:
    """If the failing case is too big to read, tries the same generator at growing sizes.

    They start at the trial's smallest, since a smaller case might break the statement's promises.
    """
    attempt, least = verdict.attempt, max(min(verdict.trial.sizes), 1)
    fatal = attempt.failure and attempt.failure.fatal
    if fatal or attempt.size <= least or len(show_call(exercise, attempt.case)) <= _READABLE_CALL:
        return verdict
    for size in np.geomspace(least, attempt.size - 1, _SMALLER_TRIES).round().astype(int).tolist():
        seed += 1
        trial = dataclasses.replace(verdict.trial, sizes=(size,))
        (smaller,) = attempt_all(student, exercise, trial, f"smaller/{seed}")
        if smaller.failure and smaller.failure.fatal:
            break
        candidate = judge(exercise, trial, smaller)
        if candidate.complaint and outcome_of(candidate) is outcome_of(verdict):
            return candidate
    return verdict


def outcome_of(verdict: Verdict) -> Outcome:
    failure = verdict.attempt.failure
    return failure.outcome if failure else Outcome.WRONG


def write_up(exercise: Exercise, verdict: Verdict, pattern: str) -> str:
    complaint = shorten(verdict.complaint or "", _LONGEST_COMPLAINT)
    if outcome_of(verdict) is Outcome.NOT_ATTEMPTED:
        return printable(complaint)
    call = shorten(show_call(exercise, verdict.attempt.case), _LONGEST_CALL)
    parts = ["The failing call:", indent(call, "    ")]
    # After a long call, the result would be hard to find.
    parts.insert(0 if call.count("\n") > _SHORT_CALL_LINES else len(parts), complaint)
    parts.append(pattern)
    if lines := verdict.attempt.printed.strip().splitlines():
        shown = [shorten(line, 200) for line in lines[:_PRINTED_LINES]]
        shown += ["[cut]"] * (len(lines) > _PRINTED_LINES)
        parts += ["It printed:", indent("\n".join(shown), "    ")]
    return printable("\n\n".join(filter(None, parts)))


def leftover_state(student: Answerer, exercise: Exercise, verdict: Verdict) -> str:
    """A sentence if the call is right by itself, which the student would find on pasting it."""
    failure = verdict.attempt.failure
    if failure and (failure.fatal or failure.outcome is Outcome.NOT_ATTEMPTED):
        return ""
    # A driver's calls may be random. One right by chance would hardly be followed by five wrong.
    again = attempt_afresh(student, exercise, verdict.attempt, 6 if exercise.driver else 1)
    first, *later = (judge(exercise, verdict.trial, attempt).complaint for attempt in again)
    if first or not all(later):
        return ""
    return (
        "Made again by itself, the same call was right. Is something kept from one call to the "
        "next, in a global variable or a default argument?"
    )


def pattern_in(verdicts: Sequence[Verdict]) -> str:
    """What tells the right calls from the wrong ones, or else how many were right."""
    failed = {id(v.attempt) for v in verdicts if v.complaint}
    cases = {id(v.attempt): v.attempt.case for v in verdicts}
    right = [case for key, case in cases.items() if key not in failed]
    wrong = [case for key, case in cases.items() if key in failed]
    for word, these, others in (("right", right, wrong), ("wrong", wrong, right)):
        for name, value in these[0].items() if len(these) >= 3 and others else ():
            if (
                isinstance(value, bool | float)
                and all(case.get(name) == value for case in these)
                and all(case.get(name) != value for case in others)
            ):
                return (
                    f"Of the calls tried, those with {name} = {value} were {word}, and no others."
                )
    return f"It was right on {len(right)} of the {len(cases)} calls tried." if right else ""


def behaviour(exercise: Exercise, verdicts: Sequence[Verdict]) -> str:
    """A digest of the results. Where a driver makes them random, of which calls were right."""
    digest = hashlib.sha256()
    for verdict in verdicts:
        attempt = verdict.attempt
        if attempt.failure:
            told = attempt.failure.text.rpartition("\n")[2].partition(":")[0]
        elif verdict.complaint and not exercise.driver:
            told = str(
                [f"{x:.4g}" if isinstance(x, float) else x for x in np.ravel(attempt.result)]
            )
        else:
            told = str(bool(verdict.complaint))
        digest.update(f"{told}\n".encode(errors="replace"))
    return digest.hexdigest()[:12]
