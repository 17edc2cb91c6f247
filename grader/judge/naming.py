"""Names a mistake when the evidence singles it out. A wrong name is worse than none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from grader.exercise import Exercise, Mistake
from grader.judge.attempts import Attempt, Verdict, are_same, judge, result_of


def name_mistakes(
    exercise: Exercise, verdicts: Mapping[str, Sequence[Verdict]]
) -> dict[str, Mistake]:
    """The mistake behind each failed check, where there is one.

    Best is a mistake that accounts for every call. Since a student can make two, one that accounts
    for a failed check and all the passed ones will also do, once earlier failures are explained.
    """
    failed = [check for check in verdicts if any(v.complaint for v in verdicts[check])]

    @cache
    def fits(index: int, checks: tuple[str, ...]) -> bool:
        mistake = exercise.mistakes[index]
        attempts = {id(v.attempt): v.attempt for check in checks for v in verdicts[check]}
        # The same error in calls that this mistake leaves alone must have another cause.
        own = {
            id(v.attempt) for check in mistake.only_in or checks for v in verdicts.get(check, ())
        }
        if any(attempt.failure and key not in own for key, attempt in attempts.items()):
            return False
        return _fits(exercise, mistake, list(attempts.values()))

    named: dict[str, Mistake] = {}
    for position, check in enumerate(failed):
        scopes = [tuple(verdicts)]
        if len(named) == position:
            scopes.append(tuple(c for c in verdicts if c == check or c not in failed))
        for scope in scopes:
            found = {
                mistake.id: mistake
                for index, mistake in enumerate(exercise.mistakes)
                if (not mistake.only_in or check in mistake.only_in)
                and fits(index, scope)
                and _fails_too(exercise, mistake, verdicts[check])
            }
            if len(found) == 1:
                (named[check],) = found.values()
            if found:
                break
    return named


def _fails_too(exercise: Exercise, mistake: Mistake, verdicts: Sequence[Verdict]) -> bool:
    """Nearly right results resemble any mistake that does no harm on these cases."""
    if mistake.recognise or any(verdict.attempt.failure for verdict in verdicts):
        return True
    mistaken = (
        (v.trial, replace(v.attempt, result=result_of(mistake.wrong, exercise, v.attempt.case)))
        for v in verdicts
        if v.complaint
    )
    return any(judge(exercise, trial, attempt).complaint for trial, attempt in mistaken)


def _fits(exercise: Exercise, mistake: Mistake, attempts: Sequence[Attempt]) -> bool:
    errors = (f"{a.failure.text}\n{a.failure.source}" for a in attempts if a.failure)
    if not all(mistake.symptom and re.search(mistake.symptom, error) for error in errors):
        return False
    evidence = [(attempt.case, attempt.result) for attempt in attempts if not attempt.failure]
    try:
        if mistake.recognise:
            return mistake.recognise(evidence)
        return all(
            are_same(exercise, case, result, result_of(mistake.wrong, exercise, case))
            for case, result in evidence
        )
    except Exception:
        # Wrong rules may well crash. The student's code did not, so it follows another rule.
        return False
