"""The laws that grade prediction accept single precision, and show their arithmetic."""

import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assignments.harness.recording import train
from assignments.loops import run_form
from reference.cases import prediction as cases
from reference.laws import prediction as laws
from reference.replay import Run
from tests.reference.learning import randoms
from tests.support import ROOT

SINGLE = runpy.run_path(ROOT / "assignments/prediction/samples/right/single_precision.py")


def drawn(*generators):
    return st.builds(
        lambda generator, rng, size: generator(rng, size),
        st.sampled_from(generators),
        randoms,
        st.integers(1, 8),
    )


@given(drawn(cases.full_log, cases.lopsided_log, cases.sparse_log, cases.terminal_log))
def test_model_in_single_precision_is_right(case):
    assert laws.estimates_model(case, laws.pack(*SINGLE["estimate_model"](**case))) is None


@given(drawn(cases.full_average, cases.sparse_average, cases.terminal_average))
def test_averages_in_single_precision_are_right(case):
    assert laws.averages_samples(case, SINGLE["sample_average_values"](**case)) is None


@given(drawn(cases.update, cases.terminal_update))
def test_update_in_single_precision_is_right(case):
    assert laws.updates_value(case, float(SINGLE["td_update"](**case))) is None


@given(drawn(cases.short_run, cases.long_run, cases.many_runs, cases.time_limit_run))
def test_loop_in_single_precision_is_right(case):
    run = run_form(lambda world: world.shape[:1])(train(SINGLE["td_prediction"], case), case)
    assert laws.updates_values(case, run) is None
    assert laws.follows_policy(case, run) is None


# The worked examples of the statement, each with a wrong result.
LOG = {
    "transitions": [(0, 0, 4.0, 0, False)] * 2 + [(0, 0, 2.0, 0, False), (0, 0, 6.0, 1, True)],
    "n_states": 2,
    "n_actions": 1,
}
AVERAGE = {
    "transitions": [(0, 0, 1.0, 1, False), (0, 1, 2.0, 2, True), (1, 0, 3.0, 0, False)],
    "V": np.array([10.0, 6.0, 7.0]),
    "gamma": 0.5,
}
STEP = {"V": np.array([4.0, 10.0]), "s": 0, "r": 3.0, "s_next": 1, "terminated": False}
LOOP = {
    "env": {"moves": [[(1, 2.0)], [(0, 8.0)], []]},
    "policy": np.array([0, 1, 0]),
    "alpha": 0.5,
    "gamma": 0.5,
}
EPISODES = [
    [(0, 0, 2.0, 1, False, False), (1, 0, 8.0, 2, True, False)],
    [(0, 0, 2.0, 1, False, True)],
]


@pytest.mark.parametrize(
    ("law", "case", "result", "said"),
    [
        (laws.estimates_model, LOG, [[[1, 0, 4]], [[0, 0, 0]]], "s_next=0 is 3 / 4"),
        (laws.estimates_model, LOG, [[[0.75, 0.25, 6]], [[0, 0, 0]]], "(4 + 4 + 2 + 6) / 4 = 4"),
        (laws.estimates_model, LOG, [[[0.75, 0.25, 4]], [[0, 0, np.nan]]], "No transition has s=1"),
        (laws.averages_samples, AVERAGE, [3.001, 8, 7], "mean = (4 + 2) / 2 = 3"),
        (laws.averages_samples, AVERAGE, [3, 4.5, 7], "3 + 0.5 * 10 = 8"),
        (laws.averages_samples, AVERAGE, [3, 8, 0], "state 2, so it keeps its value"),
        (
            laws.updates_value,
            STEP | {"alpha": 0.25, "gamma": 0.5},
            np.nan,
            "4 + 0.25 * (3 + 0.5 * 10 - 4) = 5",
        ),
    ],
)
def test_a_wrong_result_is_shown_the_arithmetic(law, case, result, said):
    assert said in law(case, np.array(result, dtype=float)[()])


def test_a_wrong_run_is_shown_its_steps():
    run = Run(np.array([1.5, 4, 0]), EPISODES)
    assert "V[0] = 1 + 0.5 * (2 + 0.5 * 4 - 1) = 2.5" in laws.updates_values(LOOP, run)
    assert laws.follows_policy(LOOP, run) == (
        "In step 2 of episode 1 it took action 0 in state 1; expected policy[1] = 1."
    )
