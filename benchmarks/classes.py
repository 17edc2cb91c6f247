"""Times `grader batch` on generated classes, and checks each grade against its label.

Usage: python benchmarks/classes.py SANDBOX SIZE...    A size such as 20h is a class that hangs.
"""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from students import write_class
from timing import GRADER, row, seconds, yardstick


def peak_mb(parent: int) -> float:
    """The peak resident memory of the largest of this process and the judges that it started."""
    peaks = [0]
    children = Path(f"/proc/{parent}/task").glob("*/children")
    try:
        for pid in [parent, *(pid for file in children for pid in file.read_text().split())]:
            status = Path(f"/proc/{pid}/status").read_text()
            peaks.append(int(status.partition("VmHWM:")[2].split()[0]))
    except (OSError, IndexError):
        pass  # It has just ended.
    return max(peaks) / 1000


def disagreements(grades: Path, labels: dict[str, str]) -> list[str]:
    with grades.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(labels)
    return [
        f"{r['student']} ({label}): {r['score']}, {r['mistakes']}"
        for r in rows
        if (float(r["score"]) == 100) != ((label := labels[r["student"]]) == "right")
        or (label not in ("right", "crashes", "hangs") and r["mistakes"] != label)
    ]


def measure(sandbox: str, size: str, work: Path) -> None:
    labels = write_class(work / "class", int(size.rstrip("h")), hanging=size.endswith("h"))
    seconds([GRADER, "grade", "control", work / "class/student0000.py", "--sandbox", sandbox])
    before = yardstick()
    batch = ["batch", "control", work / "class", "--out", work / "out", "--jobs", "2"]
    started, peak = time.perf_counter(), 0.0
    with subprocess.Popen([GRADER, *batch, "--sandbox", sandbox], stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            peak = max(peak, peak_mb(run.pid))
            time.sleep(0.1)
    took = time.perf_counter() - started
    ratio = took / len(labels) / ((before + yardstick()) / 2)
    wrong = disagreements(work / "out/grades.csv", labels)
    row(sandbox, size, f"{took:.1f} s", f"{ratio:.2f}×", f"{peak:.0f} MB", len(wrong), *wrong[:5])


row("Sandbox", "Students", "Time", "Each", "Peak memory", "Results unlike their label")
for size in sys.argv[2:]:
    with tempfile.TemporaryDirectory() as temporary:
        measure(sys.argv[1], size, Path(temporary))
