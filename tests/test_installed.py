"""The grader works when installed outside the checkout, on the oldest and the newest Python."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT, require

# What can go wrong on another Python: loading, faults, limits and the same cases and feedback.
GRADING_TESTS = [
    "tests/grader/test_mess.py::test_notebook",
    "tests/grader/test_mess.py::test_top_level_code_is_passed_over_by_line",
    "tests/grader/test_mess.py::test_prints_plots_and_files_inside_a_right_function",
    "tests/grader/test_mess.py::test_a_wrong_sample_gets_the_same_results_in_both_sandboxes",
    "tests/grader/test_faults.py::test_a_syntax_error_costs_its_function",
    "tests/grader/test_guards.py::test_this_host",
    "tests/grader/test_cli.py::test_a_regrade_gives_the_same_results",
    "tests/gradescope/test_policy.py::test_both_shapes_of_metadata",
    "tests/gradescope/test_policy.py::test_a_late_submission_loses_a_share",
    "tests/assignments/test_cliff.py::test_one_script_may_import_the_other",
]
PEEKER = """
import site
def epsilon_greedy(*args):
    return open(site.getsitepackages()[0] + "/reference/control.py").read()
"""


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=cwd)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = next(pyenv.glob(f"versions/{version}.*/bin/python"), None) or shutil.which(
        f"python{version}"
    )
    require(found, f"Python {version}")
    return found


def from_wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT).check_returncode()
    return next(folder.glob("*.whl"))


def from_git(folder):
    """A repository of the working tree as it is, committed or not."""
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-C", folder]
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "out"))
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        run(*git, *command).check_returncode()
    return f"git+file://{folder}"


@pytest.mark.parametrize(("version", "source"), [("3.10", from_wheel), ("3.13", from_git)])
def test_installed(tmp_path, grading_image, version, source):
    programs = tmp_path / "venv/bin"
    run(find_python(version), "-m", "venv", tmp_path / "venv").check_returncode()
    wanted = [source(tmp_path / "source"), "pytest", "hypothesis", "jsonschema"]
    run(
        programs / "pip", "install", "--no-compile", "-c", ROOT / "requirements-dev.txt", *wanted
    ).check_returncode()

    def grader(*arguments):
        return run(programs / "grader", *arguments, cwd=tmp_path)

    (tmp_path / "right.py").write_text((ROOT / "reference/prediction.py").read_text())
    (tmp_path / "peeker.py").write_text(PEEKER)
    assert grader("new", "mine", "--from", "prediction").returncode == 0
    for sandbox in ("local", "docker"):
        done = grader("grade", "mine", "right.py", "--sandbox", sandbox)
        assert f"Score: 100 / 100  (sandbox: {sandbox})" in done.stdout
        assert "Building" not in done.stderr, "an installed grader must make the same image"
    assert "PermissionError" in grader("grade", "control", "peeker.py", "--sandbox", "local").stdout
    assert grader("handout", "mine", "--out", "handout").returncode == 0
    assert (tmp_path / "handout/prediction.py").exists()
    assert grader("bundle", "mine", "--out", "mine.zip", "--sandbox", "local").returncode == 0
    assert "setup.sh" in zipfile.ZipFile(tmp_path / "mine.zip").namelist()

    done = run(programs / "pytest", "-q", f"--basetemp={tmp_path}/inner", *GRADING_TESTS, cwd=ROOT)
    assert done.returncode == 0, done.stdout
