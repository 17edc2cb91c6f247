"""Course policy in assignment.toml, and verify's power to reject an assignment."""

import shutil

import pytest

from grader.assignment import load_assignment
from grader.errors import GraderError
from grader.settings import read_settings
from tests.support import MODEL, ROOT, run_grader

SAMPLES = ROOT / "assignments/control/samples"
TWO_EXERCISES = "[exercises]\nq_learning_update.points = 10\nsarsa_update.points = 5\n"


@pytest.fixture
def course(tmp_path):
    """Makes a copy of control with other settings."""

    def make(top="", exercises=TWO_EXERCISES):
        folder = tmp_path / "course"
        shutil.copytree(SAMPLES.parent, folder, ignore=lambda *_: ["samples"], dirs_exist_ok=True)
        text = f'format = 1\ntitle = "Mine"\nfile = "control.py"\n{top}\n{exercises}'
        (folder / "assignment.toml").write_text(text)
        return folder

    return make


@pytest.mark.parametrize(
    ("top", "more", "said"),
    [
        ("sede = 3", "", "sede: Unknown key; expected seed"),
        ('seed = "3"', "", "seed: Expected `int`, got `str`"),
        ("limits.memory_mib = 1", "", "limits.memory_mib: Expected `int` >= 64"),
        ("late.percent = 1", "", "late.percent: Unknown key; expected"),
        ("late.max_percent = 1", "", "late: Object missing required field `percent_per_day`"),
        ('packages.x = "a; rm -rf"', "", "packages.x: Expected a package such as"),
        ('names.A = "1b"', "", "names.A: Expected a Python name"),
        ("", 'sarsa_update.file = "hw3"', "sarsa_update.file: Expected a file name such as"),
        ("", "seed = 5", "exercises.seed: This key belongs at the top"),
        ("", "[limits]\nseed = 5", "limits.seed: This key belongs at the top"),
        ("", "sarsa_update.checks = 3", "sarsa_update.checks: Expected `object`, got `int`"),
        ("", "sarsa = 25", "exercises.sarsa: Expected a table, as in sarsa.points = 10"),
        ("", "sarsa.pionts = 1", "exercises.sarsa.pionts: Unknown key; expected points"),
        ("", "sarsa.points = -1", "exercises.sarsa.points: Expected `float` >= 0"),
        ("", "sarsa.points = nan", "exercises.sarsa.points: Expected"),
        ("", "sasra.points = 1", "exercises.sasra: Unknown key; expected epsilon_greedy or"),
        ("", 'sarsa_update.visibility = "secret"', "expected visible or after_due_date"),
        ("", "sarsa_update.checks.terminal.points = 0", "checks.terminal: Unknown key; expected"),
        ("", "sarsa_update.checks.update.points = 9", "Expected points that add up to 5, got 9"),
        ("", "sarsa_update.checks.update.point = 1", "sarsa_update.checks.update.point: Unknown"),
        ("seed = ", "", "is not valid TOML"),
    ],
)
def test_a_typo_names_the_file_the_key_and_what_was_expected(course, top, more, said):
    folder = course(top, TWO_EXERCISES + more)
    with pytest.raises(GraderError) as refusal:
        load_assignment(folder, read_settings(folder))
    assert str(folder / "assignment.toml") in str(refusal.value)
    assert said in str(refusal.value)


def test_the_example_in_the_docs_loads(course):
    folder = course()
    example = (ROOT / "docs/settings.md").read_text().split("```")[1].removeprefix("toml")
    (folder / "assignment.toml").write_text(example)
    rubric = load_assignment(folder, read_settings(folder)).rubric
    assert sum(line.points for line in rubric) == pytest.approx(100)


def test_a_convention_can_be_switched_off(course, grade):
    text = (SAMPLES / "wrong/updates_ignore_terminated.py").read_text()
    assert grade(text, assignment=course()).score == 12
    off = course(exercises=TWO_EXERCISES + "q_learning_update.checks.terminated.points = 0")
    graded = grade(text, assignment=off)
    assert [test["max_score"] for test in graded.results["tests"]] == [7.5, 2.5, 3, 1, 1]
    assert graded.score == 14


def test_the_seed_changes_the_cases(course, grade):
    text = "def sarsa_update(*args):\n    return 0.5"
    first, second = (grade(text, assignment=course(f"seed = {seed}")) for seed in (1, 2))
    assert first.feedback != second.feedback


def test_extra_packages_may_be_imported(course, grade):
    text = MODEL + "import yaml"
    assert "No module named 'yaml'" in grade(text, assignment=course()).notes
    assert grade(text, assignment=course('packages.yaml = "pyyaml"')).notes == ""


def test_the_memory_limit_can_be_raised(course, grade):
    text = MODEL + "hoard = bytes(450 << 20)"
    assert "ran out of memory" in grade(text, assignment=course()).notes
    assert grade(text, assignment=course("limits.memory_mib = 600")).notes == ""


def test_a_check_that_is_not_visible_leaks_nothing(course, grade):
    spy = """
import os
def q_learning_update(*args):
    global seen
    seen = "HIDDEN"
    open("HIDDEN", "w").close()
    import spy_helper
    raise ValueError("HIDDEN")
def sarsa_update(*args):
    print(os.listdir(), globals().get("seen"))
    if False: q_learning_update()
    return 0
"""
    folder = course(exercises=TWO_EXERCISES + 'q_learning_update.visibility = "after_published"')
    files = {"control.py": spy, "spy_helper.py": "raise ValueError('HIDDEN')"}
    results = grade(files, assignment=folder).results
    visibilities = [test["visibility"] for test in results["tests"]]
    assert visibilities == ["after_published"] * 3 + ["visible"] * 3
    assert "HIDDEN" in results["tests"][0]["output"]
    shown = str(results | {"tests": results["tests"][3:]})
    assert "[] None" in shown
    assert "HIDDEN" not in shown
    assert "q_learning_update" not in shown


def with_line(folder, line):
    with (folder / "checks.py").open("a") as checks:
        checks.write(f"\nfrom dataclasses import replace\nfrom grader import Mistake\n{line}\n")
    return folder


def test_a_fault_of_ours_is_not_the_students_zero(course, tmp_path):
    broken = "[Check('c', 'Fails', [Trial(cases.update, (1,), lambda case, result: 1 / 0)])]"
    folder = with_line(course(), f"EXERCISES[1] = replace(EXERCISES[1], checks={broken})")
    done = run_grader("grade", folder, ROOT / "reference/control.py", "--json", tmp_path / "r.json")
    assert done.returncode == 2
    assert "No score" in done.stdout
    assert '"outcome": "grader_fault"' in (tmp_path / "r.json").read_text()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("mistakes=[Mistake('m', 'Right.', control.q_learning_update)]", "gets full marks"),
        ("mistakes=[Mistake(id, '', lambda *a: 0.5) for id in 'ab']", "gets wrong; expected a"),
        (
            "checks=[Check('c', 'No', [Trial(cases.update, (1,), lambda case, result: 'no')])]",
            "The solution, in q_learning_update, gets wrong",
        ),
    ],
)
def test_verify_and_bundle_reject_an_unsound_assignment(course, tmp_path, change, said):
    folder = with_line(course(), f"EXERCISES[1] = replace(EXERCISES[1], {change})")
    done = run_grader("verify", folder)
    assert done.returncode == 1
    assert said in done.stdout
    assert run_grader("bundle", folder, "--out", tmp_path / "a.zip").returncode == 2
    assert not (tmp_path / "a.zip").exists()


def test_verify_says_which_exercises_it_left_out(course):
    said = run_grader("verify", course()).stdout
    assert "not checked: epsilon_greedy, offline_q_learning, q_learning and sarsa." in said


def test_verify_rejects_a_sample_with_another_result(course):
    folder = course()
    (folder / "samples/right").mkdir(parents=True)
    shutil.copy(SAMPLES / "wrong/updates_ignore_terminated.py", folder / "samples/right")
    (folder / "samples/expected.toml").write_text('covers = ["sarsa_update"]')
    done = run_grader("verify", folder)
    assert "in sarsa_update, gets ignores-terminated; expected full marks" in done.stdout
