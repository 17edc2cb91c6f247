"""Ordinary mess earns the same score as a clean file."""

import io
import json
import zipfile

import pytest

from tests.support import MODEL, ROOT, grade_path, run_grader, write_files

STARTER = 'def q_learning(env):\n    """Return Q."""\n    raise NotImplementedError\n'
BROKEN = "def epsilon_greedy(Q, s, epsilon):\n    return 0\n"


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "x("}, *code]})


@pytest.mark.parametrize(
    "name", ["control (1).py", "Control.py", "control-2.py", "control.py.txt", "a/b/control.py"]
)
def test_names_and_places(grade, name):
    graded = grade({name: MODEL, "scratch.py": BROKEN})
    assert graded.score == 100
    assert ("was graded as control.py" in graded.notes) == ("/" not in name)


CLUTTER = {
    "hw/control.py": MODEL,
    "__MACOSX/hw/._control.py": b"\0\5\26",
    "hw/.ipynb_checkpoints/control.py": BROKEN,
    "env/pyvenv.cfg": "",
    "env/control.py": BROKEN,
    "hw/test_control.py": BROKEN,
}


@pytest.mark.parametrize(
    "files",
    [
        CLUTTER,
        {"hw.zip": zipped(CLUTTER)},
        {"outer.zip": zipped({"inner.zip": zipped({"hw\\control.py": MODEL})})},
        {"my solution.py": MODEL, "test_control.py": BROKEN},
        {"control.py": MODEL, "old/control.py": BROKEN, "control (1).py": BROKEN},
        {"control.py": STARTER, "control.ipynb": notebook(MODEL)},
        {"control (1).py": MODEL, "control (2).py": MODEL},
        {"control.py": STARTER, "control.ipynb": notebook(STARTER), "hw3.py": MODEL},
        {"control.ipynb": notebook(STARTER), "hw3.py": MODEL},
        {"control.py": notebook(MODEL)},
    ],
    ids=[
        "folder",
        "zip",
        "zip in zip",
        "any name",
        "exact name",
        "starter left",
        "equal copies",
        "any name beside both starters",
        "any name beside the notebook",
        "renamed notebook",
    ],
)
def test_the_meant_file_is_found(grade, files):
    assert grade(files).score == 100


def test_a_zip_given_directly(tmp_path):
    (tmp_path / "hw.zip").write_bytes(zipped(CLUTTER))
    assert grade_path(tmp_path / "hw.zip", json_file=tmp_path / "r.json").score == 100


def test_two_candidates_are_both_named(tmp_path):
    write_files(tmp_path, {"control (1).py": MODEL, "control_final.py": BROKEN})
    done = run_grader("grade", "control", tmp_path)
    assert done.returncode == 2
    assert "control (1).py and control_final.py could each be it" in done.stderr


@pytest.mark.parametrize(
    ("files", "left_out"),
    [
        ({"control.py": BROKEN, "control.ipynb": notebook(MODEL)}, "control.ipynb"),
        ({"control.py": STARTER, "a.py": MODEL, "b.py": BROKEN}, "a.py and b.py"),
    ],
)
def test_work_that_loses_to_the_exact_name_is_mentioned(grade, files, left_out):
    assert f"control.py was graded, and not {left_out}." in grade(files).notes


def test_a_stub_that_replaces_the_work_above_it_is_pointed_out(grade):
    graded = grade(MODEL + STARTER.replace("env", "*args"))
    assert graded.outcomes == {"q_learning": "not_attempted"}
    assert "replaces the one at control.py, line" in graded.feedback
    assert "replaces" not in grade("def q_learning(*args):\n    pass\n" * 2).feedback


def test_helper_modules_and_packages(grade):
    files = {
        "control.py": "from lib.all import *\n",
        "lib/all.py": "from .deeper import *\nimport torch\n",
        "lib/deeper.py": "from algorithms import *\n",
        "algorithms (1).py": MODEL + "\ninput()\n",
    }
    graded = grade(files)
    assert graded.score == 100
    assert "lib/all.py, line 2" in graded.notes


@pytest.mark.parametrize(
    "data",
    [
        MODEL.replace("\n", "\r\n").encode(),
        MODEL.replace("\n", "\r").encode(),
        ("# Zoë\n" + MODEL).encode("utf-8-sig"),
        ("# -*- coding: latin-1 -*-\ncafé = 1\n" + MODEL).encode("latin-1"),
        ("# Zoë\n" + MODEL).encode("cp1252"),
        MODEL.replace(" = ", "\xa0= ").encode(),
    ],
    ids=["crlf", "cr", "bom", "coding line", "accent in a comment", "no-break space"],
)
def test_bytes(grade, data):
    graded = grade(data)
    assert (graded.score, graded.notes) == (100, "")


def test_notebook(grade):
    text = notebook(
        "pip install tqdm",
        "!pip install gymnasium\n%matplotlib inline\nimport numpy as np\nnp.argmax?",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "%%bash\nls -l | wc",
        BROKEN,
        "#@title Solutions\n" + MODEL,
        "def plot(:\n    pass",
        "%%writefile show.py\nfrom IPython.display import clear_output\n",
        "%%time\nfrom show import clear_output\nfrom tqdm.notebook import tqdm\ninner = sarsa\n"
        "def sarsa(*args):\n    clear_output(wait=True)\n    display(list(tqdm(range(2))))\n"
        "    return inner(*args)",
    )
    graded = grade({"control.ipynb": text})
    assert graded.score == 100
    assert "control.ipynb, cell 8, line 1: SyntaxError" in graded.notes
    assert "cell 2," not in graded.notes


def test_a_broken_cell_costs_what_it_defines(grade):
    graded = grade({"control.ipynb": notebook(MODEL, "def sarsa(env):\n    return Q[")})
    assert graded.outcomes == {"sarsa": "crashed"}
    assert "control.ipynb, cell 3, line 2" in graded.feedback


TOP_LEVEL = [
    "import torch, math",
    "name = input('Who? ')",
    "import sys; sys.exit()",
    "data = open('missing.csv').read()",
    "import os; os._exit(0)",
    "hoard = [0] * 10**10",
    "raise KeyboardInterrupt",
    "Q = q_learning(gymnasium.make('CliffWalking-v1'), 10_000_000, 0.1, 0.9, 0.1)",
]


def test_top_level_code_is_passed_over_by_line(grade):
    before = MODEL + "import gymnasium\nimport matplotlib.pyplot as plt\nplt.show()\n"
    after = "\ninner = sarsa\ndef sarsa(env: torch.Tensor, *rest):\n    math.pi\n"
    graded = grade(before + "\n".join(TOP_LEVEL) + after + "    return inner(env, *rest)\n")
    assert graded.score == 100
    first = before.count("\n") + 1
    lines = sorted(int(note.split("line ")[1].split(":")[0]) for note in graded.notes.splitlines())
    assert lines == list(range(first, first + len(TOP_LEVEL)))


def test_an_empty_function_that_is_replaced_does_not_count(grade):
    stubs = "def sarsa(*args):\n    pass\n"
    text = f"{stubs}from mine import *\nimport stubs\n"
    assert grade({"control.py": text, "mine.py": MODEL, "stubs.py": stubs}).score == 100


def test_a_main_guard_is_not_run(grade):
    graded = grade(MODEL + "if __name__ == '__main__':\n    while True: pass\n")
    assert (graded.score, graded.notes) == (100, "")


SHOWY = """
import dataclasses, logging, os, pickle, shutil, threading, time
import matplotlib.pyplot as plt
from tqdm import tqdm

@dataclasses.dataclass
class Saved:
    table: object

inner = q_learning
def q_learning(env, *rest):
    Q = inner(env, *rest)
    for step in tqdm(range(500)):
        print("step", step, "é")
        env.render()
        time.sleep(0.1)
    logging.warning("done")
    os.makedirs("out", exist_ok=True)
    with open("out/table.pkl", "wb") as file:
        pickle.dump(Saved(Q), file)
    shutil.copy("out/table.pkl", "copy.pkl")
    thread = threading.Thread(target=np.save, args=("Q.npy", Q))
    thread.start()
    thread.join()
    if not os.path.exists("curve.png"):
        plt.plot(Q.max(axis=1))
        plt.title("Values")
        plt.savefig("curve.png")
    plt.show()
    env.close()
    return np.load("Q.npy")
"""


def test_prints_plots_and_files_inside_a_right_function(grade):
    graded = grade(MODEL + SHOWY)
    assert (graded.score, graded.notes) == (100, "")


def test_the_same_in_the_container(grade, grading_image):
    graded = grade(MODEL + SHOWY + "import pytest, yaml\n", "--sandbox", "docker")
    assert graded.score == 100
    assert "(sandbox: docker)" in graded.output
    assert graded.results == grade(MODEL + SHOWY + "import pytest, yaml\n").results


def test_a_wrong_sample_gets_the_same_results_in_both_sandboxes(grade, grading_image):
    text = (ROOT / "assignments/control/samples/wrong/sarsa_redraws_action.py").read_text()
    assert grade(text, "--sandbox", "docker").results == grade(text).results
