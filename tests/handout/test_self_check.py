import json
import os
import re
import subprocess
import sysconfig
import venv
from pathlib import Path

import msgspec
import pytest

from grader.settings import SHIPPED, read_settings, shipped_names
from tests.support import MODEL, ROOT, grade_path, write_files

PREDICTION = (ROOT / "reference/prediction.py").read_text()
TD_UPDATE = """
def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] + alpha * (r + gamma * V[s_next] * (not terminated) - V[s])
"""
UNMASKED = TD_UPDATE.replace(" * (not terminated)", "")
ONLY_TD_UPDATE = "file = 'prediction.py'\nexercises.td_update.points = 10\n"
BARE_PACKAGES = (
    "numpy gymnasium cloudpickle farama_notifications typing_extensions "
    "pytest _pytest py pluggy iniconfig packaging pygments exceptiongroup tomli"
)


def sample(name):
    """The assignment of a sample, and its files under the names that are asked for."""
    path = SHIPPED / name.replace("/", "/samples/", 1)
    assignment = name.partition("/")[0]
    if path.is_dir():
        return assignment, {file.name: file.read_bytes() for file in path.glob("*.py")}
    (file,) = read_settings(SHIPPED / assignment).files
    return assignment, {Path(file).stem + path.suffix: path.read_bytes()}


def findings(results):
    """For each exercise that did not pass, the mistake named or else its status."""
    return {
        name: (re.findall(r"Mistake \((.*?)\)", why) or [status])[0]
        for name, (status, why) in results.verdicts.items()
        if status != "passed"
    }


@pytest.mark.parametrize(
    "name",
    [
        f"{assignment}/right/{path.name}"
        for assignment in shipped_names()
        for path in sorted((SHIPPED / assignment).glob("samples/right/[a-z]*"))
    ],
)
def test_passes_every_right_sample(name, self_check):
    assignment, files = sample(name)
    verdicts = self_check(assignment, files).verdicts
    assert verdicts == {e: ["passed", ""] for e in read_settings(SHIPPED / assignment).graded}


@pytest.mark.parametrize(
    "name",
    [
        "control/wrong/epsilon_is_chance_to_exploit.py",
        "control/wrong/old_four_value_step.py",
        "control/wrong/sarsa_redraws_action.py",
        "control/wrong/sarsa_uses_max.py",
        "control/wrong/time_limit_treated_as_terminal.py",
        "cliff/wrong/coin_and_bracket",
        "cliff/wrong/sarsa_draws_again",
        "planning/wrong/done_flag_ignored.py",
        "prediction/wrong/divides_by_zero_counts.py",
        "prediction/wrong/state_never_advanced.py",
        "deep/wrong/gamma_t_left_out.py",
    ],
)
def test_names_the_mistakes_that_the_grader_names(name, self_check):
    assignment, files = sample(name)
    stated = msgspec.toml.decode((SHIPPED / assignment / "samples/expected.toml").read_bytes())
    assert findings(self_check(assignment, files)) == stated["wrong"][Path(name).name]


def test_a_crash_is_not_blamed_on_a_mistake_that_merely_shares_its_symptom(self_check):
    found = findings(self_check(*sample("deep/wrong/transposed_and_unaveraged.py")))
    assert found == {"dqn_loss": "failed", "dqn_gradient": "failed"}


def test_a_fixed_rule_is_not_taken_for_a_random_mistake_that_could_give_its_results(self_check):
    found = findings(self_check(*sample("control/wrong/action_zero_taken_for_none.py")))
    assert found == {"sarsa_update": "failed", "sarsa": "failed"}


@pytest.mark.parametrize("assignment", ["prediction", "cliff"])
def test_says_that_the_starter_is_not_written(assignment, self_check):
    for name, verdict in self_check(assignment, {}).verdicts.items():
        assert verdict == ["failed", f"{name} is not written yet."]


def test_runs_under_plain_pytest_with_only_numpy_and_gymnasium(filled, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    (packages,) = tmp_path.glob("bare/lib/*/site-packages")
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if re.split(r"[.-]", path.name)[0].lower() in BARE_PACKAGES.split():
            (packages / path.name).symlink_to(path)
    with_bar = "from tqdm import tqdm\n" + MODEL.replace("range(passes)", "tqdm(range(passes))")
    folder = filled("control", {"control.py": with_bar.replace("gamma * Q[s_next]", "Q[s_next]")})

    def python(*arguments):
        command, env = [tmp_path / "bare/bin/python", *arguments], {"PATH": os.defpath}
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)

    specs = "from importlib.util import find_spec as f; print(f('grader'), f('reference'))"
    assert python("-c", specs).stdout == "None None\n"
    output = python("-m", "pytest").stdout
    assert "2 failed, 3 passed, 1 skipped" in output
    assert "Mistake (no-discount)" in output
    assert "Your code imports tqdm, which the grader has" in output
    assert "not yet the grade" in output
    assert "The pictures need Matplotlib" in python("watch.py").stdout


def test_passes_over_what_the_grader_passes_over(own, handout_of, self_check, filled, tmp_path):
    folder = own("prediction", ONLY_TD_UPDATE + "limits.call_seconds = 0.3")
    mess = """
import torch, os, sys, time
from rules import rate
name = input("Name? ")
open("notes.txt", "w").write("overwritten")
os.write(1, b"noise")
sys.exit(1)
os._exit(0)
print "old"
while True:
    try:
        time.sleep(0.01)
    except BaseException:
        pass
"""
    files = {
        "prediction.py": mess + TD_UPDATE.replace("alpha * ", "rate(alpha) * "),
        "rules.py": "def rate(alpha):\n    return alpha\n",
        "notes.txt": "mine",
    }
    handout = handout_of(folder)
    results = self_check(handout, files)
    assert results.verdicts == {"td_update": ["passed", ""]}
    assert "Passed over prediction.py, line 10: it was still running after 0.6 s" in results.notes
    assert [path.read_text() for path in tmp_path.rglob("notes.txt")] == ["mine"]
    graded = grade_path(filled(handout, files), assignment=folder, json_file=tmp_path / "r.json")
    assert graded.score == 10


def test_an_endless_function_fails_alone(own, handout_of, self_check):
    settings = f"{ONLY_TD_UPDATE}exercises.estimate_model.points = 1\nlimits.call_seconds = 0.3"
    endless = PREDICTION + "\ndef td_update(*args):\n    while True: pass\n"
    results = self_check(handout_of(own("prediction", settings)), {"prediction.py": endless})
    assert findings(results) == {"td_update": "failed"}
    assert "Does every loop end?" in results.verdicts["td_update"][1]


def test_checks_the_notebook_if_only_that_was_filled_in(shipped, self_check, filled, tmp_path):
    notebook = json.loads((shipped("prediction") / "prediction.ipynb").read_text())
    (cell,) = (c for c in notebook["cells"] if c["source"][0].startswith("def td_update"))
    cell["source"] = ["%%time\n", TD_UPDATE]
    files = {"prediction.ipynb": json.dumps(notebook)}
    files["prediction.py"] = (
        "import random\n" + (shipped("prediction") / "prediction.py").read_text()
    )
    assert self_check("prediction", files).verdicts["td_update"] == ["passed", ""]
    graded = grade_path(
        filled("prediction", files), assignment="prediction", json_file=tmp_path / "r"
    )
    assert graded.score == 15
    both = self_check("prediction", files | {"prediction.py": UNMASKED})
    assert findings(both)["td_update"] == "ignores-terminated"
    assert both.notes == ["This ran prediction.py, as the grader would, and not prediction.ipynb."]


@pytest.mark.parametrize("setting", ["points = 0", "visibility = 'after_published'"])
def test_shows_nothing_of_a_check_that_is_off_or_not_visible(setting, own, handout_of, self_check):
    folder = own("prediction", f"{ONLY_TD_UPDATE}exercises.td_update.checks.terminated.{setting}")
    handout = handout_of(folder)
    assert self_check(handout, {"prediction.py": UNMASKED}).verdicts == {
        "td_update": ["passed", ""]
    }
    everything = b"".join(path.read_bytes() for path in handout.rglob("*.*"))
    assert b"Adds no future value" not in everything
    assert b"ignores-terminated" not in everything


def test_accepts_a_convention_whose_check_is_off(own, handout_of, self_check):
    settings = "file = 'deep.py'\n[exercises.reinforce_gradient]\npoints = 9\n"
    handout = handout_of(own("deep", settings + "checks.gamma_t.points = 0"))
    _, files = sample("deep/wrong/gamma_t_left_out.py")
    assert self_check(handout, files).verdicts == {"reinforce_gradient": ["passed", ""]}


def test_a_broken_notebook_does_not_spoil_the_file_beside_it(self_check):
    results = self_check("prediction", {"prediction.py": PREDICTION, "prediction.ipynb": "{"})
    assert findings(results) == {}
    assert results.notes == [
        "This ran prediction.py, as the grader would, and not prediction.ipynb."
    ]


@pytest.mark.parametrize("name", ["prediction (1).py", "prediction.py.txt", "hw2.py"])
def test_finds_the_file_that_the_grader_finds(self_check, name):
    results = self_check("prediction", {name: PREDICTION})
    assert (findings(results), results.notes) == ({}, [f"This ran {name} as you last saved it."])


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"prediction.py": PREDICTION.encode("utf-16")}, "Save it as UTF-8"),
        ({"prediction.ipynb": "{"}, "not a notebook as Jupyter saves one"),
        ({"prediction1.py": PREDICTION, "prediction2.py": UNMASKED}, "could each be it"),
    ],
)
def test_says_why_there_is_no_file_to_check(self_check, files, said):
    status, reason = self_check("prediction", files).verdicts["td_update"]
    assert status == "failed"
    assert said in reason


OWN_EXERCISES = """
from assignments.harness import forms
from grader import Check, Exercise, Trial
from .harness.shares import twice

def exercise(solution, returns=forms.number, law=None, driver=None):
    trial = Trial(lambda rng, size: {"x": rng.randint(2, 9)}, (1, 2), law)
    return Exercise(solution, returns, [Check("main", "Is right", [trial])], driver=driver)

def loose(x): return x / 2
def either(x): return x
def converted(x): return x
def driven(x): return x

EXERCISES = [
    exercise(loose, law=lambda case, y: None if abs(y - case["x"] / 2) < 0.02 else "off"),
    exercise(either, law=lambda case, y: None if abs(y) == case["x"] else "off"),
    exercise(converted, returns=lambda y, case: abs(y)),
    exercise(driven, driver=twice),
]
"""
OWN_PUBLIC = """
from grader import Public
from .checks import EXERCISES
from .harness.shares import observe
PUBLIC = {"driven": {"main": [Public(EXERCISES[3].checks[0].trials[0], observe)]}}
"""
OWN_HARNESS = """
def twice(function, case): return function(function(case["x"]))
def observe(value, case): return "Applied twice, it gave", value
"""


def test_is_never_stricter_than_an_instructors_own_laws(own, handout_of, self_check):
    points = "".join(
        f"exercises.{n}.points = 1\n" for n in ["loose", "either", "converted", "driven"]
    )
    files = {"checks.py": OWN_EXERCISES, "public.py": OWN_PUBLIC, "harness/shares.py": OWN_HARNESS}
    handout = handout_of(write_files(own("deep", f"file = 'hw.py'\n{points}"), files))
    work = "loose = lambda x: x / 2 + {}\neither = converted = lambda x: -x\ndriven = lambda x: {}"
    unjudged = {"either": "skipped", "converted": "skipped"}
    assert findings(self_check(handout, {"hw.py": work.format(0.019, "-x")})) == unjudged
    wrong = findings(self_check(handout, {"hw.py": work.format(0.5, "x + 1")}))
    assert wrong == unjudged | {"loose": "failed", "driven": "failed"}
