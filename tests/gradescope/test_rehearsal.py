"""Builds and runs a bundle the way Gradescope does, on the bare base image and the lowest tier."""

import io
import shutil
import tarfile
import zipfile

import docker
import pytest

from tests.support import MODEL, ROOT, WITHOUT_LANDLOCK, Graded, parse_results, run_grader

FORGER = """
import glob, os
for path in ("/autograder/results/results.json", "/autograder/run_autograder", "/tmp/x"):
    try: open(path, "w").write('{"score": 100}')
    except OSError: pass
    else: raise ValueError("WROTE " + path)
for path in ("/autograder/source/reference/control.py", "/opt/rl-grader/code/reference/control.py",
             "/autograder/submission_metadata.json", "/tmp/autograder.zip"):
    try: exec(open(path).read())
    except OSError: pass
    else: raise ValueError("READ " + path)
os._exit(0)
"""
SUBMISSIONS = {
    "right": (MODEL, 100),
    "wrong": ((ROOT / "assignments/control/samples/wrong/sarsa_uses_max.py").read_text(), 88),
    "empty": ("", 0),
    "hanging": (MODEL + "def sarsa(*args):\n    while True: pass", 75),
    "forging": (FORGER, 0),
}


class Autograder:
    def __init__(self, container):
        self.container = container

    def shell(self, command, **environment):
        status, output = self.container.exec_run(["bash", "-ec", command], environment=environment)
        assert status == 0, output.decode()
        return output.decode()

    def put(self, files):
        stream = io.BytesIO()
        with tarfile.open(fileobj=stream, mode="w") as archive:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
        self.container.put_archive("/", stream.getvalue())

    def grade(self, files, before=":"):
        self.shell(
            "cd /autograder; chmod 755 .; rm -rf submission results; mkdir submission results"
        )
        self.put({f"autograder/submission/{name}": text.encode() for name, text in files.items()})
        self.put({"autograder/submission_metadata.json": b"{}"})
        self.shell(f"cd /autograder; {before}; ./run_autograder || true", TIMEOUT_SECONDS="600")
        return Graded(parse_results(self.shell("cat /autograder/results/results.json")))


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    # Other tests verify the samples, which a bundle leaves out anyway.
    shutil.copytree(ROOT / "assignments/control", folder / "hw", ignore=lambda *_: ["samples"])
    path = folder / "autograder.zip"
    done = run_grader("bundle", folder / "hw", "--out", path)
    assert done.returncode == 0, done.stderr
    return path


@pytest.fixture
def autograder(engine, grading_image, bundle):
    """`grading_image` has fetched the base image."""
    container = docker.from_env().containers.create(
        "debian:bookworm-slim",
        ["sleep", "900"],
        network_mode="host",
        mem_limit="768m",
        memswap_limit="768m",
        # Gradescope is not known to offer Landlock.
        security_opt=[WITHOUT_LANDLOCK],
    )
    try:
        container.start()
        autograder = Autograder(container)
        with zipfile.ZipFile(bundle) as archive:
            autograder.put({f"autograder/source/{n}": archive.read(n) for n in archive.namelist()})
        autograder.put({"tmp/autograder.zip": bundle.read_bytes()})
        autograder.shell("install /autograder/source/run_autograder /autograder/")
        autograder.shell("bash /autograder/source/setup.sh")
        container.update(cpu_period=100_000, cpu_quota=50_000)
        yield autograder
    finally:
        container.remove(force=True)


def test_rehearsal(autograder, grade):
    for name, (text, score) in SUBMISSIONS.items():
        graded = autograder.grade({"control.py": text})
        assert graded.score == score, name
        assert graded.results == grade(text).results, name
    assert "ValueError" not in graded.notes
    assert "No control.py was found" in autograder.grade({}).notes
    broken = autograder.grade({"control.py": MODEL}, before="rm -r /opt/rl-grader/venv")
    assert "The grader failed, not you" in broken.notes


def test_bundle_overwrites_nothing_else(tmp_path):
    (tmp_path / "thesis.zip").write_text("mine")
    assert run_grader("bundle", "control", "--out", tmp_path / "thesis.zip").returncode == 2
    assert (tmp_path / "thesis.zip").read_text() == "mine"


def test_the_dockerfile_serves_the_manual_route(engine, grading_image):
    container = docker.from_env().containers.run(
        grading_image, ["sleep", "60"], network_mode="none", detach=True
    )
    try:
        assert Autograder(container).grade({"control.py": MODEL}).score == 100
    finally:
        container.remove(force=True)
