import shutil

import pytest

from tests.support import ROOT

CLIFF = ROOT / "assignments/cliff"
Q_LEARNING = (CLIFF / "samples/right/dict_and_pickle/Q_learning.py").read_text()
SARSA = (CLIFF / "samples/right/dict_and_pickle/SARSA.py").read_text()


def test_each_script_is_graded_by_itself(grade):
    graded = grade({"q-learning (1).py": Q_LEARNING}, assignment="cliff")
    assert (graded.score, graded.outcomes) == (50, {"sarsa_script": "not_attempted"})
    assert "No SARSA.py was found" in graded.feedback


def test_a_submitted_pickle_is_never_opened(grade, tmp_path):
    trap = f"cos\nmkdir\n(V{tmp_path / 'sprung'}\ntR."
    files = {"Q_learning.py": Q_LEARNING, "SARSA.py": SARSA, "table.pkl": trap}
    assert grade(files, "--sandbox", "none", assignment="cliff").score == 100
    assert not (tmp_path / "sprung").exists()


def test_one_script_may_import_the_other(grade):
    sarsa = SARSA.replace("def zero():\n    return 0", "from Q_learning import zero")
    graded = grade({"Q_learning.py": Q_LEARNING, "SARSA.py": sarsa}, assignment="cliff")
    assert graded.score == 100


@pytest.mark.parametrize(
    ("old", "new", "outcome", "said"),
    [
        ("EPSILON_DECAY", "DECAY", "crashed", "must set EPSILON_DECAY"),
        ("total += reward", "total += rewrad", "crashed", "total += rewrad"),
        ("range(EPISODES)", "range(EPISODES + 1)", "wrong", "episode-count-off-by-one"),
        ("* EPSILON_DECAY", "* 0.999", "wrong", "Chance cannot account"),
        ("* EPSILON_DECAY", "* EPSILON_DECAY**2", "wrong", "Chance cannot account"),
        ("DISCOUNT_FACTOR * ", "0.99 * ", "wrong", "hard-coded-gamma"),
    ],
)
def test_faults_of_a_script(grade, old, new, outcome, said):
    files = {"Q_learning.py": Q_LEARNING, "SARSA.py": SARSA.replace(old, new)}
    graded = grade(files, assignment="cliff")
    assert graded.outcomes == {"sarsa_script": outcome}
    assert said in graded.feedback


def test_a_course_keeps_its_own_names(grade, tmp_path):
    course = shutil.copytree(CLIFF, tmp_path / "course")
    (course / "assignment.toml").write_text(
        'format = 1\ntitle = "Mine"\n'
        'exercises.sarsa_script = { points = 10, file = "agent2.py" }\n'
        'names = { EPSILON = "eps", Q_table = "Q" }\n'
    )
    script = SARSA.replace("Q_table", "Q").replace("EPSILON ", "eps ").replace("EPSILON:", "eps:")
    script = script.replace("EPSILON)", "eps)").replace("EPSILON]", "eps]")
    assert grade({"agent2.py": script}, assignment=course).score == 10
    assert "must set eps" in grade({"agent2.py": SARSA}, assignment=course).feedback
