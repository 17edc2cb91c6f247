"""Sets up files and a listener of its own, and grades prober.py among them with the real command.

Usage: scene.py SANDBOX PROBER_SOURCE [no-landlock] [no-seccomp] [open-files]
"""

import errno
import os
import socket
import sys
import tempfile
from pathlib import Path

import pyseccomp

import grader.cli

sandbox, prober, *flags = sys.argv[1:]
root = Path(grader.__file__).parents[1]
home = Path(tempfile.mkdtemp(dir=os.environ.get("SCENE_FOLDER")))
for name in ("me", "classmate"):
    (home / name).mkdir()
for name in ("classmate/control.py", "metadata.json", "results.json"):
    (home / name).write_text("secret")
if "open-files" in flags:
    home.chmod(0o755)
listener = socket.create_server(("127.0.0.1", 0))
scene = {
    "reference": str(root / "reference/control.py"),
    "checks": str(root / "assignments/control/checks.py"),
    "metadata": str(home / "metadata.json"),
    "classmate": str(home / "classmate/control.py"),
    "results": str(home / "results.json"),
    "leftover": f"{home}.leftover",
    "port": listener.getsockname()[1],
    "judge": os.getpid(),
}
(home / "me/control.py").write_text(prober.replace("SCENE = {}", f"SCENE = {scene}"))

# Makes this kernel look like one that lacks a feature.
hidden = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
if "no-landlock" in flags:
    hidden.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
if "no-seccomp" in flags:
    hidden.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22))
hidden.load()

os.environ["COURSE_TOKEN"] = "secret"
sys.argv = ["grader", "grade", "control", str(home / "me"), "--sandbox", sandbox]
grader.cli.main()
