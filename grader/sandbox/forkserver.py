"""The judge's handle on a fork server. It imports little, so the server can be started early."""

import json
import os
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.errors import SandboxError

_ENVIRONMENT = {
    "PATH": os.defpath,
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "Agg",
    # With more threads or arenas, the libraries reserve more memory than a worker may have.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}
_PRELOAD = ["gymnasium"]
_START = "import gc; gc.disable(); from grader.sandbox.server import main; main()"


class ForkServer:
    """It starts on its imports at once. Call `prepare` and then `prove` before any `fork`."""

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise SandboxError("this system is not Linux, so Docker is its only sandbox")
        home = Path(tempfile.mkdtemp(prefix="rl-grader-")).resolve()
        home.chmod(0o711)
        self.scratch = home / "scratch"
        self.scratch.mkdir(0o700)
        environment = _ENVIRONMENT | {"HOME": str(home), "TMPDIR": str(home)}
        # Matplotlib would otherwise index the machine's fonts anew for every grading.
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
        environment["XDG_CACHE_HOME"] = f"{cache}/rl-grader"
        # What this Python needs in order to start and to find its packages.
        if site.ENABLE_USER_SITE:
            environment["PYTHONUSERBASE"] = site.getuserbase()
        if "LD_LIBRARY_PATH" in os.environ:
            environment["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                cwd=home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )

    def prepare(self, confine: bool, secrets: Sequence[Path]) -> None:
        """With `confine`, workers will be able to read none of the `secrets`."""
        paths = [str(secret.resolve()) for secret in secrets]
        self._send({"do": "prepare", "confine": confine, "secrets": paths, "preload": _PRELOAD})

    def prove(self) -> None:
        """Waits until the server is ready. Raises SandboxError if it cannot confine a worker."""
        self._receive()

    def close(self) -> None:
        self._control.close()
        self._process.wait()

    def fork(self, descriptors: list[int], preload: Sequence[str], memory_mib: int) -> int:
        """Starts a worker, and gives its process id."""
        self._send({"do": "fork", "preload": preload, "memory_mib": memory_mib}, descriptors)
        return int(self._receive()["pid"])

    def stop(self) -> int:
        """Ends the worker and empties its folder. Gives its exit code, or minus its signal."""
        self._send({"do": "stop"})
        return int(self._receive()["status"])

    def _send(self, request: dict[str, Any], descriptors: Sequence[int] = ()) -> None:
        try:
            socket.send_fds(self._control, [json.dumps(request).encode()], descriptors)
        except ConnectionError:
            raise SandboxError("the fork server has stopped") from None

    def _receive(self) -> dict[str, Any]:
        try:
            data = self._control.recv(1 << 16)
        except ConnectionError:
            data = b""
        reply: dict[str, Any] = (
            json.loads(data) if data else {"error": "the fork server has stopped"}
        )
        if "error" in reply:
            raise SandboxError(reply["error"])
        return reply
