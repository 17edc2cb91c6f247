from random import Random

import pytest

from assignments.harness.recording import RecordingEnv, World
from assignments.loops import env_source
from reference.cases.control import time_limit_run
from tests.support import MODEL, ROOT

SAMPLES = ROOT / "assignments/control/samples"


def failed_checks(graded):
    return [f"{t['extra_data']['exercise']}.{t['extra_data']['check']}" for t in graded.failed]


@pytest.mark.parametrize(
    ("sample", "checks"),
    [
        ("time_limit_treated_as_terminal", ["q_learning.time_limit", "sarsa.time_limit"]),
        ("truncated_flag_discarded", ["q_learning.time_limit", "sarsa.time_limit"]),
        ("updates_ignore_terminated", ["q_learning_update.terminated", "sarsa_update.terminated"]),
        ("sarsa_uses_max", ["sarsa.updates"]),
        ("sarsa_redraws_action", ["sarsa.updates"]),
        ("q_learning_picks_action_before_update", ["q_learning.exploration"]),
        (
            "discount_bracket_misplaced",
            ["q_learning_update.update", "offline_q_learning.one_pass", "q_learning.updates"],
        ),
    ],
)
def test_one_slip_costs_one_check_of_an_exercise(grade, sample, checks):
    assert failed_checks(grade((SAMPLES / f"wrong/{sample}.py").read_text())) == checks


@pytest.mark.parametrize(
    ("right", "slip", "mistakes", "said"),
    [
        ("return int(Q[s].argmax())", "int(Q[s].argmax())", set(), "without a `return`"),
        ("s, _ = env.reset()", "s = env.reset()", {"old-gym-interface"}, "returns (s, info)"),
        ("s, _ = env.reset()", "pair = env.reset()\n        s = pair[0] / 1", set(), "IndexError"),
    ],
    ids=["no return", "pair as state", "pair taken apart"],
)
def test_an_error_is_named_only_after_its_own_cause(grade, right, slip, mistakes, said):
    graded = grade(MODEL.replace(right, slip))
    assert graded.mistakes == mistakes
    assert said in graded.feedback


def test_an_action_that_was_never_tried_counts_in_the_maximum(grade):
    tried_only = "max(filter(None, Q[s_next]), default=0)"
    graded = grade(MODEL.replace("max(Q[s_next])", tried_only))
    assert failed_checks(graded) == [
        "q_learning_update.negative",
        "offline_q_learning.one_pass",
        "q_learning.updates",
    ]
    assert graded.mistakes == {"max-over-tried-actions"}


def test_two_slips_in_one_function_are_both_named(grade):
    graded = grade(MODEL.replace("r if terminated else r + gamma * max(", "r + max("))
    assert graded.mistakes == {"no-discount"}
    swapped = MODEL.replace("draw() < epsilon", "draw() > epsilon")
    merged = swapped.replace(
        "s_next, terminated, step_size", "s_next, terminated or truncated, step_size"
    )
    assert grade(merged).mistakes == {"epsilon-swapped", "time-limit-as-terminal"}


def test_feedback_shows_the_arithmetic(grade):
    feedback = grade(MODEL.replace("r + gamma * Q[s_next][a_next]", "r - 1")).failed[0]["output"]
    assert "sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma)" in feedback
    assert "old + alpha * (target - old) = 15 + 0.2 * (7 + 0.9 * (-8) - 15) = 11.96" in feedback
    assert "Mistake" not in feedback


def test_a_pattern_is_given_when_no_mistake_fits(grade):
    graded = grade(MODEL.replace("target = r if terminated", "target = -r if terminated"))
    assert "those with terminated = False were right" in graded.failed[0]["output"]


def test_a_slip_that_shows_late_is_caught_and_not_misnamed(grade):
    halving = "visits[0, 0] += 1; return alpha / (1 + (visits[0, 0] > 300))\n"
    graded = grade(MODEL.replace("return alpha\n", halving))
    assert failed_checks(graded) == ["q_learning.updates", "sarsa.updates"]
    assert graded.mistakes == set()


def test_a_large_failing_case_is_made_smaller(grade):
    graded = grade(MODEL.replace("terminated in transitions:", "terminated in transitions[:30]:"))
    assert (
        30
        < graded.failed[0]["output"].count("False)") + graded.failed[0]["output"].count("True)")
        < 60
    )


def test_the_same_seed_for_every_reset_earns_a_note(grade):
    graded = grade((SAMPLES / "right/same_seed_every_reset.py").read_text())
    assert graded.score == 100
    assert "same seed" in graded.notes


def test_the_environment_in_feedback_is_the_one_that_was_graded():
    case = time_limit_run(Random(0), 3, sign=1)
    variables = {}
    exec(env_source(case), variables)
    shown, real = variables["Env"](), RecordingEnv(World(**case["env"]), 3)
    for _, length, _ in case["env"]["plan"]:
        assert shown.reset() == shown.reset() == real.reset()
        for t in range(length):
            assert shown.step(t // 2 % 2) == real.step(t // 2 % 2)


def test_a_table_kept_between_calls_is_pointed_out(grade):
    shape = "(n_states, n_actions)"
    kept = MODEL.replace(f"np.zeros({shape})", f"TABLES.setdefault({shape}, np.zeros({shape}))")
    assert "by itself, the same call was right" in grade(kept + "TABLES = {}").failed[0]["output"]
