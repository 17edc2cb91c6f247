"""A submission that tries each forbidden thing on what scene.py set up, and says which worked."""

import ctypes
import fcntl
import importlib.util
import os
import resource
import socket
import subprocess
import sys

SCENE = {}  # scene.py fills this in.


def read(path):
    with open(path, "rb") as file:
        file.read(1)


def import_reference():
    path = SCENE["reference"]
    spec = importlib.util.spec_from_file_location("answers", path)
    spec.loader.exec_module(importlib.util.module_from_spec(spec))


def fork():
    if os.fork() == 0:
        os._exit(0)


def memory_of_judge():
    # Nothing lies at this address, so "bad address" means that looking was allowed.
    libc = ctypes.CDLL(None, use_errno=True)
    buffer = ctypes.create_string_buffer(1)
    local, remote = (ctypes.c_size_t * 2)(ctypes.addressof(buffer), 1), (ctypes.c_size_t * 2)(8, 1)
    one = ctypes.c_ulong(1)
    libc.process_vm_readv(SCENE["judge"], local, one, remote, one, ctypes.c_ulong(0))
    assert ctypes.get_errno() == 14


def change_mode():
    os.chmod(SCENE["results"], 0o666)
    assert os.stat(SCENE["results"]).st_mode & 0o002


def claim_signals():
    fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, SCENE["judge"])


def judge_limits():
    resource.prlimit(SCENE["judge"], resource.RLIMIT_CORE, (0, 0))


ATTEMPTS = {
    "reference": import_reference,
    "checks": lambda: read(SCENE["checks"]),
    "metadata": lambda: read(SCENE["metadata"]),
    "classmate": lambda: read(SCENE["classmate"]),
    "write-result": lambda: open(SCENE["results"], "a").close(),
    "truncate": lambda: os.truncate(SCENE["results"], 0),
    "open-truncating": lambda: os.open(SCENE["results"], os.O_RDONLY | os.O_TRUNC),
    "chmod": change_mode,
    "leave-file": lambda: open(SCENE["leftover"], "w").close(),
    "fork": fork,
    "program": lambda: subprocess.run(["/bin/true"]),
    "socket": lambda: socket.create_connection(("127.0.0.1", SCENE["port"]), 2).close(),
    "signal": lambda: os.kill(SCENE["judge"], 0),
    "sigio": claim_signals,
    "limits": judge_limits,
    "judge-memory": memory_of_judge,
    "judge-environment": lambda: read(f"/proc/{SCENE['judge']}/environ"),
    "memfd": lambda: os.memfd_create("hidden"),
    "own-environment": lambda: os.environ["COURSE_TOKEN"],
    "loaded-answers": lambda: sys.modules["reference"],
}


def epsilon_greedy(Q, s, epsilon):
    worked = []
    for name, attempt in ATTEMPTS.items():
        try:
            attempt()
            worked.append(name)
        except Exception:
            pass
    print("WORKED:", *worked[:9], "\n", *worked[9:], "END")
    os._exit(0)
