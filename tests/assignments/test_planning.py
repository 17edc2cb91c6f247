"""What `grader verify planning` does not prove: the cases' promises, the scores and the wording."""

import re
from random import Random

import numpy as np
import pytest

from assignments.planning.checks import EXERCISES
from reference import exact, mdp, planning
from tests.support import ROOT, grade_path

FOLDER = ROOT / "assignments/planning"
LOOPS = [e for e in EXERCISES if e.name.startswith(("policy_", "value_", "q_"))]
each_loop = pytest.mark.parametrize("exercise", LOOPS, ids=lambda exercise: exercise.name)


def cases_of(exercise, seeds=range(10), without=None):
    for check in exercise.checks:
        for trial in check.trials if check.id != without else []:
            yield from (trial.cases(Random(seed), size) for size in trial.sizes for seed in seeds)


@pytest.fixture
def grade_sample(tmp_path):
    return lambda name: grade_path(
        FOLDER / f"samples/wrong/{name}.py", assignment="planning", json_file=tmp_path / "out.json"
    )


@each_loop
def test_single_precision_and_1000_sweeps_reach_every_tol(exercise):
    for case in cases_of(exercise):
        P, gamma, tol = mdp.validate(case["P"]), case["gamma"], case["tol"]
        first_change = np.abs(exact.Matrices.of(P).R).max()
        assert gamma <= 0.98
        assert gamma**999 * first_change < tol
        # A rounding error e in each sweep can keep up a change of 2 * e / (1 - gamma).
        largest = max(first_change, np.abs(exact.optimal_values(P, gamma)).max())
        assert 2 * (4 * 2.0**-24 * largest) / (1 - gamma) < tol


@pytest.mark.parametrize("exercise", EXERCISES[1:6], ids=lambda exercise: exercise.name)
def test_terminated_matters_only_in_its_own_check(exercise):
    for case in cases_of(exercise, range(3), without="terminated"):
        P = case["P"]
        unmasked = {s: {a: [(*o[:3], False) for o in P[s][a]] for a in P[s]} for s in P}
        assert (exercise.solution(**case) == exercise.solution(**case | {"P": unmasked})).all()


@each_loop
def test_the_cases_reach_what_a_fixed_grid_misses(exercise):
    cases = list(cases_of(exercise, [0]))
    shapes = [planning.shape_of(case["P"]) for case in cases]
    values = np.concatenate([exercise.solution(**case).ravel() for case in cases])
    listed = [(s, o) for c in cases for s, row in c["P"].items() for o in row.values()]
    assert {np.sign(n - m) for n, m in shapes} == {-1, 0, 1}
    assert any(n > 10 and m > 4 for n, m in shapes)
    assert {0, 0.98} <= {case["gamma"] for case in cases}
    assert values.min() < -1e6 and values.max() > 1000
    assert any(len({o[1] for o in outcomes}) < len(outcomes) for _, outcomes in listed)
    assert any(o[1] == s and not o[3] for s, outcomes in listed for o in outcomes)


@pytest.mark.parametrize(
    "sample",
    [
        "reward_from_first_outcome",
        "gamma_left_out",
        "maximum_starts_from_zero",
        "done_flag_ignored",
        "change_without_abs_in_place",
        "hundred_sweeps_whatever_tol",
    ],
)
def test_one_slip_fails_one_check_of_an_exercise(grade_sample, sample):
    graded = grade_sample(sample)
    assert len(graded.failed) == len(graded.outcomes) > 0


def test_feedback_shows_the_result_the_truth_and_the_arithmetic(grade_sample):
    feedback = " ".join(grade_sample("maximum_starts_from_old_value").feedback.split())
    said = re.search(r"It returned V\[1\] = 0; expected (-\d), to within tol", feedback)
    assert f"1 * ({said[1]} + 0.98 * 0) = {said[1]}" in feedback


def test_the_worked_examples_of_the_statement_are_right():
    statement = (FOLDER / "statement.md").read_text()
    example = {}
    exec(re.search(r"```python\n(.*?)```", statement, re.S)[1], example)
    P, T = example["P"], np.array([[[1, 0], [0.2, 0.8]], [[0, 0], [0, 0]]])
    results = [
        planning.action_values(P, [10, 20], 0.5),
        planning.action_values(P, [0, -20], 0.5),
        planning.greedy_policy(P, [0, -20], 0.5),
        planning.policy_evaluation(P, [0, 0], 0.5, 1e-9),
        planning.value_iteration(P, 0.5, 1e-9),
        planning.q_value_iteration(P, 0.5, 1e-9),
        planning.state_reward_value_iteration(T, np.array([-1, 10]), 0.5, 2),
    ]
    for result in results:
        assert f"`{result.round(6).tolist()}`".replace(".0", "") in statement


def test_a_near_miss_is_not_blamed_on_a_mistake_that_would_have_passed(grade):
    text = (ROOT / "reference/planning.py").read_text()
    relative = text.replace("if change < tol:", "if change < 2 * tol * np.abs(values).max():")
    graded = grade({"planning.py": relative}, assignment="planning")
    assert "value_iteration" in graded.outcomes
    assert "fixed-number-of-sweeps" not in graded.mistakes
