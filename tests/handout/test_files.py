import ast
import inspect
import pickletools
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from grader.assignment import load_assignment
from grader.errors import GraderError
from grader.handout.command import write_handout
from grader.settings import SHIPPED, read_settings, shipped_names
from tests.support import ROOT, grade_path, write_files

ONE = "file = 'prediction.py'\nexercises.td_update.points = 10\n"
PICTURES = {
    "planning": ["frozen_lake.png"],
    "prediction": ["random_walk.png"],
    "control": ["learning_curves.png", "cliff_paths.png"],
    "deep": ["dqn_values.png", "reinforce_curve.png"],
}


def working_lines(source):
    """The statements that compute something, however they are laid out."""
    kinds = ast.Assign | ast.AugAssign | ast.Return
    nodes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds))
    return {ast.unparse(n) for n in nodes if any(isinstance(x, ast.BinOp) for x in ast.walk(n))}


def watch(folder):
    done = subprocess.run([sys.executable, "watch.py"], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.mark.parametrize("name", shipped_names())
def test_holds_no_solution(name, shipped):
    exercises = load_assignment(SHIPPED / name, read_settings(SHIPPED / name)).exercises
    models = (
        e.script.model if e.script else inspect.getsource(inspect.getmodule(e.solution))
        for e in exercises
    )
    secret = set().union(*map(working_lines, models))
    assert len(secret) > 3
    for path in (path for path in shipped(name).rglob("*") if path.is_file()):
        if path.suffix == ".pickle":
            # Pickle cannot hold code, only the names of modules that the handout must then have.
            words = {a for _, a, _ in pickletools.genops(path.read_bytes()) if isinstance(a, str)}
            modules = {w for w in words if re.fullmatch(r"(reference|assignments|grader)\.\S+", w)}
            assert all(
                re.match(r"assignments\.harness\.|grader\.handout\.kit\.", m) for m in modules
            )
            text = "\n".join(words)
        else:
            text = path.read_text(encoding="utf-8")
        assert not [line for line in secret if line in text], path
        if path.suffix == ".py":
            assert not working_lines(text) & secret, path
            assert not re.search(r"(?m)^\s*(from|import) reference", text), path


def test_refuses_to_ship_code_from_outside_a_harness(own, handout_of, tmp_path):
    public = """
from grader import Public
from .checks import EXERCISES
def observe(value, case):
    return "It returned", value
PUBLIC = {"td_update": {"update": [Public(EXERCISES[2].checks[0].trials[0], observe)]}}
"""
    with pytest.raises(GraderError, match=r"would need \w+\.public\.observe"):
        handout_of(write_files(own("prediction", ONE), {"public.py": public}))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", shipped_names())
def test_the_statement_has_every_exercise_and_check_and_needs_no_network(name, shipped):
    page = (shipped(name) / "statement.html").read_text(encoding="utf-8")
    source = (SHIPPED / name / "statement.md").read_text(encoding="utf-8")
    for line in load_assignment(SHIPPED / name, read_settings(SHIPPED / name)).rubric:
        assert f"## `{line.exercise.name}`" in source
        assert f'<h2 id="{line.exercise.name}">' in page
        assert line.check.title.replace("'", "&#39;") in page
    formulas = [ElementTree.fromstring(f) for f in re.findall(r"(?s)<math.*?</math>", page)]
    assert len(formulas) > 10
    assert not re.search(r"\$|\\[a-z]|<script|src=|href=\"[^#]", page)


def test_the_statement_follows_the_settings_and_keeps_text_as_text(own, handout_of):
    policy = """
feedback_per_day = 3
late = {percent_per_day = 10, grace_minutes = 15, max_percent = 50}
limits.memory_mib = 321
packages.scipy = "scipy"
exercises.td_prediction.points = 0
"""
    folder = own("prediction", ONE + policy)
    with (folder / "statement.md").open("a") as statement:
        statement.write("\n## Notes\n\n<script>a</script> $\\text{<b>} < \\arg\\max_a x$\n")
    handout = handout_of(folder)
    page = " ".join((handout / "statement.html").read_text(encoding="utf-8").split())
    for said in ("loses 10%", "up to 50%", "15 minutes", "3 submissions", "321 MiB", "and scipy"):
        assert said in page
    assert "&lt;script&gt;" in page and "&lt;b&gt;" in page
    assert "td_prediction" not in (handout / "prediction.py").read_text()
    assert re.findall(r'<h2 id="(\w+)"', page) == ["td_update"]


def test_a_section_that_names_no_exercise_is_kept(own, handout_of):
    text = "## `td_updat`\n\nMistyped.\n\n## `td_prediction`\n\nDropped."
    folder = write_files(own("prediction", ONE), {"statement.md": text})
    page = (handout_of(folder) / "statement.html").read_text()
    assert "Mistyped." in page
    assert "Dropped." not in page


@pytest.mark.parametrize("formula", [r"\alpah", r"\left( x", "x^"])
def test_a_bad_formula_gets_one_sentence(formula, own, handout_of):
    with pytest.raises(GraderError, match=r"statement\.md: the (command|formula) "):
        handout_of(write_files(own("prediction", ONE), {"statement.md": f"${formula}$"}))


def test_renews_its_own_files_and_keeps_changed_ones(own, tmp_path):
    folder, out = own("prediction", ONE), tmp_path / "out"
    write_handout(folder, write_files(out, {"watch.py": "here before"}))
    write_files(out, {"prediction.py": "my work"})
    settings = folder / "assignment.toml"
    settings.write_text(settings.read_text().replace("prediction.py", "td.py"))
    assert "Kept watch.py and prediction.py" in write_handout(folder, out)
    assert (out / "watch.py").read_text() == "here before"
    assert (out / "prediction.py").read_text() == "my work"
    assert [path.name for path in out.glob("*.ipynb")] == ["td.ipynb"]
    assert "td.py" in (out / "statement.html").read_text(encoding="utf-8")
    with pytest.raises(GraderError, match="holds an assignment"):
        write_handout(folder, folder)


def test_needs_no_module_that_windows_lacks(own, tmp_path):
    absent = ["fcntl", "resource", "pwd", "grp", "termios", "landlockpy", "pyseccomp"]
    script = (
        f"import os, sys; sys.modules.update(dict.fromkeys({absent})); del os.fork, os.getuid\n"
        "from grader.cli import main; main()"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "handout",
        own("prediction", ONE),
        "--out",
        tmp_path / "o",
    ]
    assert subprocess.run(command, capture_output=True, text=True).stderr == ""
    assert (tmp_path / "o/test_homework.py").is_file()


def test_a_zipped_handout_and_its_notebook_are_graded(filled, tmp_path):
    folder = filled("deep", {"deep.py": (ROOT / "reference/deep.py").read_text()})
    how = {"assignment": "deep", "json_file": tmp_path / "results.json"}
    assert grade_path(shutil.make_archive(tmp_path / "all", "zip", folder), **how).score == 100
    blank = grade_path(folder / "deep.ipynb", **how)
    assert set(blank.outcomes.values()) == {"not_attempted"}
    assert "Passed over" not in blank.notes


@pytest.mark.parametrize("name", PICTURES)
def test_watch_saves_pictures(name, filled):
    folder = filled(name, {f"{name}.py": (ROOT / f"reference/{name}.py").read_text()})
    assert watch(folder) == [f"Saved {picture}." for picture in PICTURES[name]]
    assert all((folder / picture).read_bytes()[1:4] == b"PNG" for picture in PICTURES[name])


def test_watch_draws_what_works_and_says_what_is_not_written(filled):
    script = SHIPPED / "cliff/samples/right/unguarded_with_floor_and_evaluation/SARSA.py"
    assert watch(filled("cliff", {"SARSA.py": script.read_text()})) == [
        "q_learning_script is not written yet, so the pictures leave it out.",
        "Saved learning_curves.png.",
        "Saved cliff_paths.png.",
    ]
