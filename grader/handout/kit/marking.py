"""Holds one exercise against its public examples, and names the mistake if only one fits."""

import pickle
import re
from dataclasses import dataclass
from itertools import combinations
from textwrap import indent
from typing import Any

import numpy as np

from grader.handout.kit.examples import Example, KnownMistake, PublicExercise, distance, parts
from grader.handout.kit.work import Work

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
_NOTABLE_TOLERANCE = 0.05
_ENOUGH_TWINS = 5


class Unjudged(Exception):
    """The self-check cannot tell whether the function is right. The message says why."""


@dataclass(frozen=True)
class Attempt:
    example: Example
    printed: str
    words: str = ""
    numbers: Any = None
    error: str = ""
    """Why there are no numbers."""
    source: str = ""
    """The student's code in which that error arose."""

    @property
    def is_judged(self) -> bool:
        """Not if the call went a way that only another check can find fault with."""
        return bool(self.error) or self.words in self.example.right

    @property
    def is_right(self) -> bool:
        return not self.error and self.example.allows(self.example.right, self.words, self.numbers)


def mark(work: Work, name: str) -> tuple[str, str]:
    """The status and its reason. It stops at the first failed check, which may cause the rest."""
    exercise = work.homework.exercises[name]
    if not exercise.checks:
        return SKIPPED, f"{name} has no public cases."
    if exercise.file in work.problems:
        return FAILED, work.problems[exercise.file]
    if name in work.stuck:
        return FAILED, f"{name} hung or ended Python on a small case. Does every loop end?"
    attempts: list[Attempt] = []
    checks = ((title, _attempts(work, name, cases)) for title, cases in exercise.checks.items())
    try:
        for title, made in checks:
            attempts += made
            if failed := [attempt for attempt in made if not attempt.is_right]:
                suspects = _suspects(exercise, title, attempts)
                if len(suspects) > 1:
                    # The checks that are left may tell them apart.
                    attempts += [attempt for _, later in checks for attempt in later]
                    suspects = _suspects(exercise, title, attempts)
                shown = min(failed, key=lambda attempt: not attempt.error)
                mistake = suspects[0] if len(suspects) == 1 else None
                return FAILED, _write_up(name, title, shown, mistake)
    except NotImplementedError as reason:
        return FAILED, f"{name} is not written yet{reason}."
    except Unjudged as reason:
        return SKIPPED, f"{name} was not checked. {reason}"
    return (PASSED, "") if attempts else (SKIPPED, f"No run of {name} could be judged.")


def _attempts(work: Work, name: str, examples: list[Example]) -> list[Attempt]:
    made = (_attempt(work, name, example) for example in examples for _ in range(example.repeats))
    return [attempt for attempt in made if attempt.is_judged]


def _attempt(work: Work, name: str, example: Example) -> Attempt:
    case = pickle.loads(pickle.dumps(example.case))
    reply = work.call(name, work.homework.exercises[name].driver, case)
    if reply.get("kind") == "not_attempted":
        reason = reply["text"].rpartition("NotImplementedError")[2]
        raise NotImplementedError(reason)
    try:
        if "kind" in reply:
            error = f"It raised an exception:\n\n{indent(reply['text'], '    ')}"
        else:
            return Attempt(
                example, reply["printed"], *example.observe(reply["value"], example.case)
            )
    except ValueError as problem:
        error = str(problem)
    if package := work.missing_package(error):
        raise Unjudged(f"Your code imports {package}, which the grader has. Install it here too.")
    return Attempt(example, reply["printed"], error=error, source=reply.get("source", ""))


def _suspects(exercise: PublicExercise, title: str, attempts: list[Attempt]) -> list[KnownMistake]:
    """Of the mistakes that fit, those that allow the fewest results say the most."""
    has_wrong_result = any(not (attempt.error or attempt.is_right) for attempt in attempts)
    fitting: dict[int, dict[str, KnownMistake]] = {}
    for index, mistake in exercise.mistakes.items():
        is_shown = mistake.symptom_suffices or (
            has_wrong_result and not _too_steady(index, attempts)
        )
        if is_shown and title in mistake.checks and all(_fits(index, mistake, a) for a in attempts):
            known = (a.example.wrong.get(index, {}).get(a.words, []) for a in attempts)
            fitting.setdefault(max(1, *map(len, known)), {})[mistake.id] = mistake
    return list(fitting[min(fitting)].values()) if fitting else []


def _too_steady(index: int, attempts: list[Attempt]) -> bool:
    """Whether equal runs always ended alike, although this mistake leaves their end to chance."""
    left_open = [a for a in attempts if len(a.example.wrong.get(index, {}).get(a.words, [])) > 1]
    pairs = [(a, b) for a, b in combinations(left_open, 2) if a.example is b.example]
    twins = [(a, b) for a, b in pairs if a.words == b.words]
    # Code that seeds itself makes all its runs equal, which says nothing.
    return _ENOUGH_TWINS <= len(twins) < len(pairs) and all(
        distance(a.numbers, b.numbers) <= a.example.tolerance for a, b in twins
    )


def _fits(index: int, mistake: KnownMistake, attempt: Attempt) -> bool:
    if attempt.error:
        told = f"{attempt.error}\n{attempt.source}"
        return bool(mistake.symptom and re.search(mistake.symptom, told))
    answers = attempt.example.wrong.get(index, {})
    if attempt.words not in answers:
        return attempt.is_right
    return attempt.example.allows(answers, attempt.words, attempt.numbers)


def _write_up(name: str, title: str, attempt: Attempt, mistake: KnownMistake | None) -> str:
    paragraphs = [
        f"{name} fails the check: {title}.",
        mistake and f"Mistake ({mistake.id}): {mistake.text}",
        "The failing call:",
        indent(attempt.example.call, "    "),
        attempt.error or _difference(attempt),
        attempt.printed.strip() and f"It printed:\n\n{indent(attempt.printed.rstrip(), '    ')}",
    ]
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def _difference(attempt: Attempt) -> str:
    right = attempt.example.right[attempt.words]
    nearest = min(right, key=lambda numbers: distance(attempt.numbers, numbers))
    expected = "One right answer is" if len(right) > 1 else "Expected"
    if attempt.example.tolerance > _NOTABLE_TOLERANCE:
        expected += f", to within {attempt.example.tolerance:.2g}"
    return f"{attempt.words}: {_text(attempt.numbers)}\n{expected}: {_text(nearest)}"


def _text(numbers: Any) -> str:
    rounded = (np.round(part, 6) + 0 for part in parts(numbers))
    return ", ".join(str(np.asarray(part).tolist()) for part in rounded)
