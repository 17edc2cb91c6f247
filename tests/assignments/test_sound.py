"""What holds for every shipped assignment."""

import inspect
import re
from random import Random

import pytest

from grader.assignment import load_assignment
from grader.calls import show_call
from grader.judge.attempts import Attempt, judge
from grader.settings import find_assignment, read_settings, shipped_names
from tests.support import run_grader


def assignment(name):
    folder = find_assignment(name)
    return load_assignment(folder, read_settings(folder))


@pytest.mark.parametrize("name", shipped_names())
def test_verify(name):
    done = run_grader("verify", name)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not re.search(r"\b0 (known|samples)", done.stdout)


@pytest.mark.parametrize("name", sorted(set(shipped_names()) - {"cliff"}))
def test_every_call_that_feedback_shows_can_be_pasted(name):
    for exercise in assignment(name).exercises:
        for trial in (trial for check in exercise.checks for trial in check.trials):
            case = trial.cases(Random(0), trial.sizes[0])
            setup, _, call = show_call(exercise, case).rpartition("\n")
            variables = {exercise.name: exercise.solution}
            exec(setup, variables)
            value = eval(call, variables)
            if "env" in inspect.signature(exercise.solution).parameters:
                assert len(value) == len(case["env"]["moves"])
            else:
                attempt = Attempt(case, 1, "", exercise.returns(value, case))
                assert judge(exercise, trial, attempt).complaint is None
