"""Turns a report into Gradescope's results.json, through gradescope-utils."""

import io
import unittest
from collections.abc import Callable
from typing import Any

from gradescope_utils.autograder_utils.decorators import number, partial_credit, visibility
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

from grader.report import CheckResult, Report

_FAULT = "The grader failed, not you. This is not your grade: please tell the course staff."


def results_json(report: Report, penalty: float = 0) -> str:
    """`penalty` is in points. The runner keeps state, so each call builds everything anew."""
    suite = unittest.TestSuite(
        _test_case(check, f"{major}.{minor}")
        for major, checks in enumerate(report.by_exercise().values(), start=1)
        for minor, check in enumerate(checks, start=1)
    )

    def complete(results: dict[str, Any]) -> None:
        for entry, check in zip(results["tests"], report.checks, strict=True):
            entry["extra_data"] = {
                "exercise": check.exercise,
                "check": check.check,
                "outcome": check.outcome.value,
                "mistake": check.mistake,
            }
        # The running time would make a regrade differ, and hidden checks could signal through it.
        del results["execution_time"], results["leaderboard"]
        results.update(
            score=round(results["score"] - penalty, 2),
            output="\n".join([_FAULT] * report.faulted + report.notes),
            output_format="text",
            test_output_format="text",
            test_name_format="text",
        )

    stream = io.StringIO()
    JSONTestRunner(stream=stream, post_processor=complete).run(suite)
    return stream.getvalue()


def _test_case(check: CheckResult, position: str) -> unittest.TestCase:
    def test(self: unittest.TestCase, set_score: Callable[[float], None]) -> None:
        set_score(check.score)
        print(check.feedback, end="")

    test.__doc__ = f"{check.exercise}: {check.title}"
    method = number(position)(visibility(check.visibility)(partial_credit(check.max_score)(test)))
    case: unittest.TestCase = type("Check", (unittest.TestCase,), {"test": method})("test")
    return case
