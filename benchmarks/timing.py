"""Times whole commands against `python -c "import gymnasium"` in the same run."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GRADER = Path(sys.executable).with_name("grader")
YARDSTICK = [sys.executable, "-c", "import gymnasium"]


def seconds(command, allowed=(0, 1), **options) -> float:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    elapsed = time.perf_counter() - started
    if done.returncode not in allowed:
        raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return elapsed


def yardstick(repeats: int = 15) -> float:
    return statistics.median(seconds(YARDSTICK) for _ in range(repeats))


def against_yardstick(command, repeats: int, allowed=(0, 1)) -> tuple[float, float]:
    """The median seconds and the ratio. The two take turns, after one run to warm the caches."""
    seconds(command, allowed)
    pairs = [(seconds(command, allowed), seconds(YARDSTICK)) for _ in range(repeats)]
    own, base = (statistics.median(column) for column in zip(*pairs, strict=True))
    return own, own / base


def row(*cells) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
