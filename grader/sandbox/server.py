"""The fork server: a clean interpreter with the libraries loaded, which forks one worker at a time.

It never sees a submission, a case or an answer. Those go straight to the worker after the fork.
"""

import contextlib
import gc
import importlib
import json
import os
import shutil
import signal
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

from grader.sandbox import scratch
from grader.sandbox.confine import CannotConfine, Confinement, limit_resources
from grader.worker.serve import Worker


def main() -> NoReturn:
    control = socket.socket(fileno=int(sys.argv[1]))
    home = Path.cwd()
    try:
        _serve(control, home / "scratch")
    finally:
        scratch.empty(home / "scratch")
        shutil.rmtree(home)
    os._exit(0)


def _serve(control: socket.socket, folder: Path) -> None:
    confinement: Confinement | None = None
    worker = 0
    try:
        while True:
            data, descriptors, _, _ = socket.recv_fds(control, 1 << 16, 2)
            if not data:
                return
            request = json.loads(data)
            reply: dict[str, Any] = {}
            try:
                _preload(request.get("preload", []))
                if request["do"] == "prepare" and request["confine"]:
                    confinement = Confinement(folder, [Path(p) for p in request["secrets"]])
                    confinement.rehearse()
                elif request["do"] == "fork":
                    worker = reply["pid"] = os.fork()
                    if worker == 0:
                        control.close()
                        _work(descriptors, folder, confinement, request["memory_mib"])
                elif request["do"] == "stop":
                    reply["status"], worker = _stop(worker), 0
                    scratch.empty(folder)
            except (CannotConfine, ImportError, OSError) as error:
                reply = {"error": str(error)}
            for descriptor in descriptors:
                os.close(descriptor)
            control.send(json.dumps(reply).encode())
    except ConnectionError:
        return  # The judge has gone.
    finally:
        if worker:
            _stop(worker)


def _preload(modules: list[str]) -> None:
    new = [module for module in modules if module not in sys.modules]
    for module in new:
        importlib.import_module(module)
    if new:
        # Otherwise each worker's collector would touch, and so copy, every page of the libraries.
        gc.freeze()


def _stop(worker: int) -> int:
    os.kill(worker, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])


def _work(
    descriptors: list[int], folder: Path, confinement: Confinement | None, memory_mib: int
) -> NoReturn:
    """Becomes the worker. Its first message, sent before any student code runs, is trusted."""
    with contextlib.suppress(BaseException):
        gc.enable()
        worker = Worker(*descriptors)
        try:
            os.chdir(folder)
            os.environ.update(dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(folder)))
            vars(sys.modules["tempfile"])["tempdir"] = None
            sys.dont_write_bytecode = True
            with Path(os.devnull).open("r+b") as null:
                for standard in range(3):
                    os.dup2(null.fileno(), standard)
            limit_resources(memory_mib)
            if confinement:
                confinement.apply()
        except (CannotConfine, OSError) as error:
            worker.send({"type": "Ready", "problem": str(error)})
        else:
            worker.send({"type": "Ready"})
            worker.serve()
    os._exit(1)
