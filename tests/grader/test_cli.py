import json
import subprocess
import sys

import pytest

from grader.settings import find_assignment, read_settings, shipped_names
from tests.support import MODEL, ROOT, run_grader

SOLUTION = ROOT / "reference/control.py"
NO_ENGINE = "unix://{}/no-engine.sock"


def test_list_shows_exercises_and_points():
    listing = run_grader("list").stdout
    assert "control: Control: Q-learning and SARSA (100 points; control.py)" in listing
    assert "25  sarsa\n" in listing
    assert "3  time_limit: Ends an episode" in run_grader("list", "control").stdout


@pytest.mark.parametrize("name", shipped_names())
def test_every_assignment_is_worth_100(name):
    assert read_settings(find_assignment(name)).points == 100


def test_exit_codes_and_results(grade):
    right, wrong = grade(MODEL), grade(MODEL.replace("gamma * max(", "max("))
    assert (right.status, wrong.status) == (0, 1)
    assert "Score: 100 / 100  (sandbox: local)" in right.output
    assert sum(test["max_score"] for test in right.results["tests"]) == 100
    assert wrong.score == sum(test["score"] for test in wrong.results["tests"]) == 73
    assert wrong.failed[0]["extra_data"] == {
        "exercise": "q_learning_update",
        "check": "update",
        "outcome": "wrong",
        "mistake": "no-discount",
    }


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["control", "missing.py"], "There is no file or folder missing.py."),
        (["contrl", SOLUTION], "There is no assignment 'contrl'"),
        (["control", SOLUTION, "--sandbox", "docker"], "No Docker engine answers"),
        (["control", SOLUTION, "--json", "no/folder/r.json"], "No such file or directory."),
        (["control", SOLUTION, "--json", SOLUTION], "would overwrite"),
    ],
)
def test_one_sentence_and_exit_2(tmp_path, arguments, said):
    env = {"DOCKER_HOST": NO_ENGINE.format(tmp_path)}
    done = run_grader("grade", *arguments, env=env, cwd=tmp_path)
    assert done.returncode == 2
    assert said in done.stderr
    assert done.stderr.count("\n") == 1


def test_auto_takes_the_container_once_it_is_built(grading_image):
    done = run_grader("grade", "control", SOLUTION, env={"GRADER_SANDBOX": "auto"})
    assert "(sandbox: docker)" in done.stdout


def test_auto_takes_local_without_an_engine(tmp_path):
    env = {"GRADER_SANDBOX": "auto", "DOCKER_HOST": NO_ENGINE.format(tmp_path)}
    assert "(sandbox: local)" in run_grader("grade", "control", SOLUTION, env=env).stdout


ELSEWHERE = """
import sys, grader.cli
for name in ("fcntl", "resource", "termios", "pwd", "pyseccomp", "landlockpy"):
    sys.modules[name] = None
import docker, numpy
sys.platform = "darwin"
grader.cli.main()
"""


def as_on_macos(*arguments):
    command = [sys.executable, "-c", ELSEWHERE, "grade", "control", SOLUTION, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_host_side_needs_nothing_of_linux(grading_image, tmp_path):
    assert "(sandbox: docker)" in as_on_macos("--json", tmp_path / "r.json").stdout
    assert json.loads((tmp_path / "r.json").read_text())["score"] == 100
    refused = as_on_macos("--sandbox", "local")
    assert refused.returncode == 2
    assert "Docker is its only sandbox" in refused.stderr


def test_a_regrade_gives_the_same_results(grade):
    unseeded = """
import os, random, secrets
def epsilon_greedy(*args, **extras):
    import gymnasium
    draws = [random.random(), random.Random().random(), np.random.rand(), secrets.randbits(30)]
    draws += [np.random.default_rng().random(), np.random.default_rng().random(), os.urandom(2)]
    draws += [gymnasium.spaces.Discrete(10**6).sample(), hash("a")]
    raise ValueError(len(set(draws)), *draws)
"""
    first = grade(MODEL + unseeded)
    assert "ValueError: (9, " in first.feedback
    assert first.results == grade(MODEL + unseeded).results
