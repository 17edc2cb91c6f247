"""Runs the self-check, or draws the pictures, in a process of its own.

Code that hangs or ends that process is passed over in the next one, as the grader does.
"""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

NOT_THE_GRADE = "Passing this self-check is not yet the grade: the grader tries many more cases."
_STARTING_SECONDS = 300
_ENVIRONMENT = {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"}

Message = dict[str, Any]


class CannotRun(Exception):
    """The process ended outside the student's code."""


@dataclass
class Results:
    verdicts: dict[str, list[str]] = field(default_factory=dict)
    """For each exercise, "passed", "failed" or "skipped", and why."""
    notes: list[str] = field(default_factory=list)


def check() -> Results:
    results = Results()
    for message in _messages("check"):
        if "verdict" in message:
            results.verdicts[message["exercise"]] = message["verdict"]
        elif "note" in message:
            results.notes.append(message["note"])
    return results


def print_check() -> None:
    """The self-check without pytest, as a notebook runs it."""
    try:
        results = check()
    except CannotRun as error:
        sys.exit(str(error))
    for name, (status, reason) in results.verdicts.items():
        print(f"{status.upper()}  {name}" + f"\n\n{reason}\n" * bool(reason))
    print("", *results.notes, NOT_THE_GRADE, sep="\n")


def watch() -> None:
    try:
        for message in _messages("watch"):
            if text := message.get("say") or message.get("note"):
                print(text, flush=True)
    except CannotRun as error:
        sys.exit(str(error))


def _messages(job: str) -> Iterator[Message]:
    """Each message once, however many processes it takes."""
    stuck: list[str] = []
    seen: list[Message] = []
    while {"finished": True} not in seen:
        for message in _run(job, stuck):
            if "stuck" in message:
                stuck.append(message["stuck"])
            if message not in seen:
                seen.append(message)
                yield message


def _run(job: str, stuck: list[str]) -> Iterator[Message]:
    # The files that a student's code writes are thrown away, so none of their own is replaced.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        errors = Path(scratch, "errors")
        with errors.open("wb") as stderr:
            child = subprocess.Popen(
                [sys.executable, Path(__file__).resolve().parent, job, json.dumps(stuck)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=scratch,
                env=os.environ | _ENVIRONMENT | {"TMPDIR": scratch},
            )
        inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(child.stdout, inbox), daemon=True).start()
        running, seconds, reason = "", _STARTING_SECONDS, "it ended Python"
        try:
            while message := inbox.get(timeout=seconds):
                if "begins" in message:
                    running, seconds = message["begins"], message["seconds"]
                    continue
                yield message
                if "finished" in message:
                    return
        except queue.Empty:
            reason = f"it was still running after {seconds:g} s"
        finally:
            child.kill()
            child.wait()
        if not running or running in stuck:
            told = errors.read_text(errors="replace").strip().rpartition("\n")[2]
            raise CannotRun(f"Your work could not be run: {told or reason}.")
        yield {"stuck": running, "note": f"Passed over {running}: {reason}"}


def _listen(stream: IO[bytes], inbox: queue.SimpleQueue[Message]) -> None:
    """Each message is JSON behind its length. An empty one marks the end."""
    with stream:
        try:
            while data := stream.read(int.from_bytes(stream.read(4), "big")):
                inbox.put(json.loads(data))
        finally:
            inbox.put({})
