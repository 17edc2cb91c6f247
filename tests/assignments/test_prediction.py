import pytest

from tests.support import ROOT

MODEL = (ROOT / "reference/prediction.py").read_text()
WRONG = ROOT / "assignments/prediction/samples/wrong"


@pytest.fixture
def graded(grade):
    return lambda text: grade({"prediction.py": text}, assignment="prediction")


@pytest.mark.parametrize(
    ("sample", "checks"),
    [
        ("time_limit_treated_as_terminal", ["time_limit"]),
        ("bootstraps_on_final_step", ["terminated", "terminated"]),
        ("discount_left_out", ["average", "update", "updates"]),
        ("divides_by_zero_counts", ["untried", "no_sample"]),
        ("averages_in_place", ["rewards", "average"]),
        ("random_actions", ["policy"]),
        ("state_never_advanced", ["updates"]),
    ],
)
def test_one_slip_costs_one_check_of_an_exercise(graded, sample, checks):
    failed = graded((WRONG / f"{sample}.py").read_text()).failed
    assert [test["extra_data"]["check"] for test in failed] == checks


def test_unknown_slips_are_caught_and_given_no_name(graded):
    text = MODEL.replace("rewards[s, a] += _checked(r)", "rewards[s, a] += abs(r)")
    text = text.replace("sum(own) / len(own)", "np.median(own)")
    result = graded(text.replace("int(policy[s])", "int(policy[s - 1])"))
    assert set(result.outcomes) == {"estimate_model", "sample_average_values", "td_prediction"}
    assert not result.mistakes


def test_a_model_that_is_no_pair_is_told_so(graded):
    result = graded(MODEL.replace("None], rewards / tries", "None], rewards / tries, tries"))
    assert "It returned a tuple of 3 items; expected the pair (T, R)." in result.feedback
