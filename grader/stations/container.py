"""The station that judges inside a container. Everything travels by stream, never by mount."""

import contextlib
from pathlib import Path
from typing import Any

import docker.errors
from docker.types import LogConfig
from docker.utils.socket import STDOUT, SocketError, frames_iter

from grader.deploy import source_files
from grader.stations.base import Job
from grader.stations.image import connect, engine_errors
from grader.stations.remote import SERVICE, RemoteStation
from grader.text import one_line

# Not a mount option, since some runtimes give a tmpfs the mode of the folder beneath it.
_CLOSE_TMP = "import os; os.chmod('/tmp', 0o711)"
_TMPFS_MIB = 160
# The judge, the fork server and the libraries that a worker starts with.
_OWN_MIB = 500


class ContainerStation(RemoteStation):
    def __init__(self, job: Job, tag: str) -> None:
        modules = source_files(Path(job.folder))
        self._engine = connect()
        self._id = ""
        self._socket: Any = None
        self._output, self._errors = bytearray(), b""
        try:
            with engine_errors("start the container"):
                self._start(tag, job.settings.limits.memory_mib)
        except BaseException:
            self.close()
            raise
        self.begin(job, modules)

    def _start(self, tag: str, memory_mib: int) -> None:
        memory = f"{memory_mib + _TMPFS_MIB + _OWN_MIB}m"
        confined = self._engine.create_host_config(
            network_mode="none",
            ipc_mode="none",
            read_only=True,
            # Only root may write in these, so a worker has nothing but its own folder.
            tmpfs={"/tmp": f"size={_TMPFS_MIB}m,exec", "/dev/mqueue": "ro"},
            cap_drop=["ALL"],
            cap_add=["SETUID", "SETGID", "KILL", "CHOWN", "DAC_OVERRIDE"],
            security_opt=["no-new-privileges"],
            mem_limit=memory,
            memswap_limit=memory,
            pids_limit=512,
            # The service ends when its input does, so even a killed host leaves nothing behind.
            auto_remove=True,
            log_config=LogConfig(type="none"),
        )
        self._id = self._engine.create_container(
            tag,
            entrypoint=["/opt/rl-grader/venv/bin/python", "-c", f"{_CLOSE_TMP}; {SERVICE}"],
            user="root",
            working_dir="/",
            stdin_open=True,
            labels={"rl-grader": "station"},
            host_config=confined,
            use_config_proxy=False,
        )["Id"]
        streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
        self._socket = self._engine.attach_socket(self._id, streams)
        self._frames = frames_iter(self._socket, tty=False)
        self._engine.start(self._id)

    def write(self, data: bytes) -> None:
        # Over a plain connection the SDK hands out a read-only wrapper around the socket.
        getattr(self._socket, "_sock", self._socket).sendall(data)

    def read(self, size: int) -> bytes:
        with contextlib.suppress(StopIteration, SocketError):
            while len(self._output) < size:
                stream, data = next(self._frames)
                if stream == STDOUT:
                    self._output += data
                else:
                    self._errors = (self._errors + data)[-500:]
        taken = bytes(self._output[:size])
        del self._output[:size]
        return taken

    def last_words(self) -> str:
        lines = self._errors.decode(errors="replace").strip().splitlines()
        return f" ({one_line(lines[-1])})" if lines else ""

    def close(self) -> None:
        container, self._id = self._id, ""
        if not container:
            return
        with contextlib.suppress(docker.errors.DockerException, OSError):
            try:
                self._engine.remove_container(container, force=True)
            except docker.errors.APIError:
                # It is removing itself already.
                self._engine.wait(container, timeout=10, condition="removed")
        if self._socket:
            self._socket.close()
        self._engine.close()
