"""Makes the worker a repeatable and forgiving place for a student's code."""

import io
import mmap
import os
import random
import sys
import time
from types import ModuleType
from typing import Any

import numpy as np

PRINTED_BYTES = 1_000


class Printed(io.RawIOBase):
    """Keeps the start of what is printed in memory that the judge can read even after a crash."""

    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, PRINTED_BYTES)
        self._room = PRINTED_BYTES
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self, "utf-8", "backslashreplace", write_through=True
        )

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open, so that one function cannot take printing away from the next."""

    def write(self, data: Any) -> int:
        if self._room:
            self._room -= self._memory.write(bytes(data[: self._room]))
        return len(data)

    def take(self) -> str:
        """What was printed since the last time."""
        text = self._memory[: PRINTED_BYTES - self._room].decode(errors="replace")
        self._memory[:] = bytes(PRINTED_BYTES)
        self._memory.seek(0)
        self._room = PRINTED_BYTES
        return text


def seed_entropy(seed: int) -> None:
    """Seeds both global generators, and the source from which each fresh one seeds itself."""
    source = random.Random(f"entropy/{seed}")
    seed_generator = random.Random.seed

    def seed_from_source(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, source.getrandbits(128) if a is None else a, version)

    # NumPy draws fresh seeds through `secrets`, which uses the name in `random`.
    patches: list[tuple[Any, str, Any]] = [
        (os, "urandom", source.randbytes),
        (random, "_urandom", source.randbytes),
        (random.Random, "seed", seed_from_source),
        (random, "seed", seed_from_source.__get__(vars(random)["_inst"])),
    ]
    for owner, name, replacement in patches:
        setattr(owner, name, replacement)
    random.seed()
    np.random.seed()


def skip_pauses(longest_seconds: float) -> None:
    """Nobody is watching, so a pause between steps or frames need not cost its author time."""
    sleep = time.sleep
    vars(time)["sleep"] = lambda seconds: sleep(seconds) if seconds >= longest_seconds else None


def imitate_notebook() -> None:
    """Lets the usual ways to show progress in a notebook do nothing, where they would fail."""
    display = sys.modules["IPython.display"] = ModuleType("IPython.display")
    vars(display).update(display=print, clear_output=lambda wait=False: None)
    sys.modules["IPython"] = ModuleType("IPython")
    # Matplotlib asks for the last two as soon as it sees a module of this name.
    vars(sys.modules["IPython"]).update(
        display=display, get_ipython=lambda: None, version_info=(9, 0)
    )
    if "tqdm" in sys.modules:
        sys.modules["tqdm.notebook"] = sys.modules["tqdm.auto"] = sys.modules["tqdm"]
