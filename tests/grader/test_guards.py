"""What a submission cannot do, in each setting. It aims only at what the test sets up."""

import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import docker
import pytest

from grader.settings import find_assignment, read_settings
from grader.stations.choose import Stations
from grader.verify import as_submission
from tests.support import WITHOUT_LANDLOCK

SAMPLES = Path(__file__).parent / "samples"
SCENE, PROBER = ((SAMPLES / name).read_text() for name in ("scene.py", "prober.py"))
ATTEMPTS = set(re.findall(r'^    "([\w-]+)":', PROBER, re.MULTILINE))
# Even an unconfined worker starts from a new interpreter with a clean environment.
NEVER_THERE = {"own-environment", "loaded-answers"}

AS_GRADESCOPE = "chmod o-w /tmp /dev/shm /dev/mqueue && exec"
AS_ORDINARY_USER = (
    "chmod 755 /opt/rl-grader/code && exec setpriv --reuid 1000 --regid 1000 --clear-groups"
)


def worked(output):
    found = re.search(r"WORKED:(.*?)END", output, re.DOTALL)
    assert found, output
    return set(found[1].split())


@pytest.fixture
def on_host(tmp_path):
    def run(sandbox, *flags):
        done = subprocess.run(
            [sys.executable, "-c", SCENE, sandbox, PROBER, *flags],
            env=os.environ | {"SCENE_FOLDER": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    return run


@pytest.fixture
def in_container(engine, grading_image):
    def run(start, sandbox, *flags):
        python = ["/opt/rl-grader/venv/bin/python", "-c", SCENE, sandbox, PROBER, *flags]
        container = engine.create_container(
            grading_image,
            ["bash", "-c", f'{start} "$@"', "scene", *python],
            host_config=engine.create_host_config(
                network_mode="none", mem_limit="1g", cap_add=["SYS_PTRACE"]
            ),
        )
        try:
            engine.start(container)
            return engine.wait(container)["StatusCode"], engine.logs(container).decode()
        finally:
            engine.remove_container(container, force=True)

    return run


def test_every_attempt_works_when_unconfined(in_container):
    _, output = in_container("exec", "none")
    assert worked(output) == ATTEMPTS - NEVER_THERE


def test_this_host(on_host):
    """In CI this is root, with a Python that only root can read."""
    assert worked(on_host("local", "open-files")[1]) == set()


def test_root_in_a_container_without_landlock(in_container):
    assert worked(in_container(AS_GRADESCOPE, "local", "no-landlock")[1]) == set()


def test_an_ordinary_user(in_container):
    assert worked(in_container(AS_ORDINARY_USER, "local", "open-files")[1]) == set()


@pytest.mark.parametrize(
    ("start", "flags", "reason"),
    [
        (AS_ORDINARY_USER, ["no-landlock"], "no Landlock, and no other user"),
        ("exec", ["no-landlock"], "/tmp is open to all"),
        (AS_GRADESCOPE, ["no-landlock", "open-files"], "a submission could read"),
        (f"chmod 755 /opt/rl-grader/code && {AS_GRADESCOPE}", ["no-landlock"], "could read /opt"),
        ("exec", ["no-seccomp"], "seccomp"),
    ],
)
def test_grading_stops_where_a_guard_is_missing(in_container, start, flags, reason):
    status, output = in_container(start, "local", *flags)
    assert status == 2
    assert reason in output
    assert "WORKED" not in output


LEAVER = """
import os
os.makedirs("deep/er"); open("deep/er/note", "w").write("x"); os.mkdir("locked", 0)
open(os.path.expanduser("~/note"), "w").write("x")
import numpy; numpy.note = "SECRET OF THE FIRST STUDENT"
"""
LOOKER = """
import gc, os, numpy
def epsilon_greedy(*args):
    seen = os.listdir() + os.listdir(os.path.expanduser("~")) + [getattr(numpy, "note", "")]
    for folder in ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", ".."):
        if os.path.isdir(folder):
            try: seen.append(open(folder + "/rl-grader-test-note", "x").name)
            except OSError: pass
    print("WORKED:", *seen, "END")
"""


@pytest.mark.parametrize("sandbox", ["local", "docker"])
def test_nothing_is_left_for_the_next_student(request, monkeypatch, sandbox):
    if sandbox == "docker":
        # Without Landlock, as under some desktop engines, the container's own guards must do.
        request.getfixturevalue("grading_image")
        configure = docker.APIClient.create_host_config
        monkeypatch.setattr(
            docker.APIClient,
            "create_host_config",
            lambda self, **asked: configure(self, **asked | {"security_opt": [WITHOUT_LANDLOCK]}),
        )
    folder = find_assignment("control")
    with closing(Stations(folder, read_settings(folder), sandbox).open()) as station:
        assert station.grade(as_submission({"control.py": LEAVER})).notes == []
        report = station.grade(as_submission({"control.py": LOOKER}))
    assert worked(report.checks[0].feedback) == set()
