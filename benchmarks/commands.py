"""Times each command on small and large input. Usage: python benchmarks/commands.py [WORD...]"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from timing import GRADER, ROOT, against_yardstick, row, yardstick

CONTROL = ROOT / "assignments/control/samples"


def write_large_inputs(work: Path) -> None:
    model = (ROOT / "reference/control.py").read_text()
    plot = {"output_type": "display_data", "data": {"image/png": "A" * 200_000}}
    cells = [{"cell_type": "code", "source": "x = 1", "outputs": [plot]}] * 200
    notebook = {"cells": [*cells, {"cell_type": "code", "source": model}]}
    (work / "control.ipynb").write_text(json.dumps(notebook))
    for number in range(10_000):
        folder = work / f"project/runs/{number // 100}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.csv").write_text("0,1\n")
    (work / "project/control.py").write_text(model)
    shutil.make_archive(work / "project", "zip", work / "project")
    (work / "plots.py").write_text("import matplotlib.pyplot as plt\n" + model)


def commands(work: Path):
    """Each with its label, how often it is timed, and the exit codes that it may have."""
    local, docker = ["--sandbox", "local"], ["--sandbox", "docker"]
    yield "`--help`", ["--help"], 15, [0]
    yield "`list`", ["list"], 15, [0]
    for name in ("control", "planning", "prediction", "deep"):
        grade = ["grade", name, ROOT / f"reference/{name}.py"]
        yield f"`grade {name}`, the model solution, local", grade + local, 15, [0]
        yield f"`grade {name}`, the model solution, docker", grade + docker, 5, [0]
    script = ROOT / "assignments/cliff/samples/right/dict_and_pickle"
    yield (
        "`grade cliff`, scripts that set 50,000 episodes",
        ["grade", "cliff", script, *local],
        9,
        [0],
    )
    for label, path, status in [
        ("a plain right sample", CONTROL / "right/plain_arrays.py", 0),
        ("the slowest right sample", CONTROL / "right/fresh_generator_random_ties.py", 0),
        ("a wrong sample", CONTROL / "wrong/sarsa_uses_max.py", 1),
        ("a file that imports Matplotlib", work / "plots.py", 0),
        ("a 40 MB notebook", work / "control.ipynb", 0),
        ("a folder of 10,000 files", work / "project", 0),
        ("a zip of 10,000 files", work / "project.zip", 0),
    ]:
        yield f"`grade control`, {label}", ["grade", "control", path, *local], 9, [status]
    yield "`handout control`", ["handout", "control", "--out", work / "handout"], 3, [0]
    yield "`verify control`", ["verify", "control", *local], 1, [0]
    yield "`bundle control`", ["bundle", "control", "--out", work / "a.zip", *local], 1, [0]


with tempfile.TemporaryDirectory() as temporary:
    write_large_inputs(Path(temporary))
    print(f"The import takes {yardstick():.3f} s.")
    for label, arguments, repeats, allowed in commands(Path(temporary)):
        if all(word in label for word in sys.argv[1:]):
            took, ratio = against_yardstick([GRADER, *arguments], repeats, allowed)
            row(label, f"{took:.2f} s", f"{ratio:.1f}×")
