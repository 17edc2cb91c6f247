import pytest

from tests.support import ROOT

MODEL = (ROOT / "reference/deep.py").read_text()
WRONG = ROOT / "assignments/deep/samples/wrong"


@pytest.fixture
def graded(grade):
    return lambda text: grade({"deep.py": text}, assignment="deep")


def checks_failed(result):
    return [test["extra_data"]["check"] for test in result.failed]


@pytest.mark.parametrize(
    ("sample", "checks"),
    [
        ("gamma_t_left_out", ["gamma_t"]),
        ("terminated_ignored", ["terminated"] * 3),
        ("maximum_starts_from_zero", ["negative"] * 3),
        ("half_squared_error", ["loss", "gradient"]),
        ("target_receives_gradient", ["gradient"]),
        ("only_chosen_action_updated", ["gradient"]),
    ],
)
def test_one_slip_costs_one_check_of_an_exercise(graded, sample, checks):
    assert checks_failed(graded((WRONG / f"{sample}.py").read_text())) == checks


def test_a_slip_is_forgiven_only_if_the_main_check_charged_for_it(graded):
    result = graded(MODEL.replace("** 2))", "** 2)) / (1 + terminated.any())"))
    assert checks_failed(result) == ["terminated"]


def test_a_shape_or_a_type_that_is_guessed_from_the_data_is_caught(graded):
    text = MODEL.replace("np.zeros(q.shape)", "np.zeros((len(q), actions.max() + 1))")
    result = graded(
        text.replace("G = list(rewards)", "G = np.array(rewards)").replace(
            "G[t] += gamma", "G[t] = G[t] + gamma"
        )
    )
    assert checks_failed(result) == ["gradient", "gradient"]
    assert result.mistakes == {"integer-returns"}


def test_zeros_earn_nothing(graded):
    result = graded(
        "def dqn_targets(rewards, *_): return 0 * rewards\n"
        "def dqn_loss(*_): return 0\n"
        "def dqn_gradient(W, *_): return 0 * W\n"
        "def reinforce_gradient(theta, *_): return 0 * theta\n"
    )
    assert result.score == 0


def test_unknown_slips_are_caught_and_given_no_name(graded):
    text = MODEL.replace("next_q.max(axis=1)", "next_q[:, :4].max(axis=1)")
    result = graded(text.replace("gamma**t if", "gamma ** min(t, 100) if"))
    assert len(result.outcomes) == 4
    assert not result.mistakes
