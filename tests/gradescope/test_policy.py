import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
import pytest

from grader.gradescope.policy import Metadata, late_penalty, next_feedback
from grader.gradescope.run import run
from grader.settings import LatePolicy
from tests.support import MODEL, ROOT, Graded, parse_results, write_files

SAMPLES = Path(__file__).parent / "samples"
DUE = datetime.fromisoformat("2026-11-02T23:59:00-08:00")


def sample(name, **changes):
    return json.loads((SAMPLES / f"{name}.json").read_text()) | changes


def metadata(name, **changes):
    return msgspec.convert(sample(name, **changes), Metadata)


@pytest.mark.parametrize(
    ("minutes_late", "percent"), [(-5, 0), (15, 0), (16, 10), (1455, 10), (1456, 20), (9000, 25)]
)
def test_late_days_start_after_the_grace_and_are_capped(minutes_late, percent):
    made = DUE + timedelta(minutes=minutes_late)
    policy = LatePolicy(percent_per_day=10, grace_minutes=15, max_percent=25)
    assert late_penalty(policy, metadata("documented_shape", created_at=made))[0] == percent


def test_the_most_lenient_date_in_a_group_counts():
    policy, group = LatePolicy(10), sample("group_with_extension")
    assert late_penalty(policy, metadata("group_with_extension")) == (0, "")
    alone = metadata("group_with_extension", users=group["users"][:1])
    assert late_penalty(policy, alone) == (
        20,
        "Handed in 32 h 17 min late, which costs 20% of the score.",
    )


def history(*hours, error=False):
    earlier = [
        {"submission_time": DUE + timedelta(hours=hour), "autograder_error": error}
        for hour in hours
    ]
    return metadata("documented_shape", created_at=DUE, previous_submissions=earlier)


def test_feedback_limit():
    assert next_feedback(2, history(-1)) is None
    assert next_feedback(2, history(-1, -5)) == DUE + timedelta(hours=19)
    assert next_feedback(2, history(-1, -24)) is None
    assert next_feedback(1, history(-1, error=True)) is None
    # The one 10 hours ago got no feedback itself, so it does not count.
    assert next_feedback(1, history(-10, -30)) is None
    # A regrade sees later submissions too.
    assert next_feedback(1, history(0, 2)) is None


@pytest.mark.parametrize("name", ["documented_shape", "observed_shape"])
def test_both_shapes_of_metadata(name):
    again = datetime.fromisoformat("2026-11-02T21:40:00.550100-08:00")
    assert next_feedback(1, metadata(name)) == again


@pytest.fixture
def on_gradescope(tmp_path):
    def graded(text, policy="", seconds=60, **changes):
        folder = shutil.copytree(ROOT / "assignments/control", tmp_path / "source")
        settings = folder / "assignment.toml"
        settings.write_text(f"{policy}\n{settings.read_text()}")
        about = json.dumps(sample("observed_shape", **changes))
        files = {"submission/control.py": text, "submission_metadata.json": about, "results/x": ""}
        run(write_files(tmp_path, files), folder, seconds)
        return Graded(parse_results((tmp_path / "results/results.json").read_text()))

    return graded


LATE = "2026-11-03T01:00:00.000000-08:00"


def test_policy_is_off_unless_set(on_gradescope):
    graded = on_gradescope(MODEL, created_at=LATE)
    assert (graded.score, graded.notes) == (100, "")


def test_a_late_submission_loses_a_share(on_gradescope):
    graded = on_gradescope(MODEL, "late.percent_per_day = 12.5", created_at=LATE)
    assert graded.score == 87.5
    assert "1 h 1 min late" in graded.notes


def test_over_the_limit_it_is_graded_and_only_the_feedback_waits(on_gradescope):
    graded = on_gradescope(MODEL + "raise ValueError('a hint')", "feedback_per_day = 1")
    assert graded.score == 100
    assert {test["visibility"] for test in graded.results["tests"]} == {"after_published"}
    assert "2026-11-02 21:40:00" in graded.notes
    assert "a hint" not in graded.notes


def test_the_deadline_keeps_what_was_earned(on_gradescope):
    text = MODEL + "def q_learning(*args):\n    while True: pass"
    graded = on_gradescope(
        text, "limits = { call_seconds = 600, exercise_seconds = 600 }", seconds=4
    )
    assert graded.score == 50
    assert graded.outcomes["q_learning"] == "out_of_time"
