"""Opens a station in the sandbox that was asked for. Only an explicit `none` is unconfined."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError, SandboxError
from grader.sandbox.forkserver import ForkServer
from grader.settings import Settings
from grader.stations.base import Job, Sandbox, Station
from grader.stations.here import HereStation


class Stations:
    """Settles on a sandbox, building the image if need be, and then opens stations in it.

    With `parallel`, each station judges in a process of its own, and threads may open them.
    Otherwise there is one station, which can take over a fork `server` that was started early.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        sandbox: str,
        secrets: Sequence[Path] = (),
        parallel: bool = False,
        server: ForkServer | None = None,
    ) -> None:
        self._folder, self._settings, self._parallel = folder, settings, parallel
        self._secrets = [str(secret.resolve()) for secret in secrets]
        self._server, self._tag = server, ""
        self._proven: list[Station] = []
        self.sandbox: Sandbox = "docker"
        if sandbox == "docker":
            self._find_image(build=True)
        elif sandbox == "auto":
            self._choose()
        else:
            self.sandbox = "none" if sandbox == "none" else "local"

    def open(self) -> Station:
        try:
            return self._proven.pop()
        except IndexError:
            job = Job(str(self._folder), self._settings, self.sandbox, self._secrets)
        if self.sandbox == "docker":
            from grader.stations.container import ContainerStation

            return ContainerStation(job, self._tag)
        if self._parallel:
            from grader.stations.remote import ProcessStation

            return ProcessStation(job)
        return HereStation(job, server=self._server)

    def _choose(self) -> None:
        try:
            if _may_have_engine() and self._find_image(build=False):
                return
        except GraderError:
            pass
        try:
            self.sandbox = "local"
            self._proven.append(self.open())
        except SandboxError as refusal:
            self.sandbox = "docker"
            try:
                self._find_image(build=True)
            except GraderError as error:
                raise GraderError(f"{error} Without it, {refusal.reason}.") from None

    def _find_image(self, build: bool) -> bool:
        from grader.stations import image

        packages = list(self._settings.packages.values())
        with image.connect() as engine:
            self._tag = image.image_tag(packages)
            built = image.is_built(engine, self._tag)
            if build and not built:
                image.build(engine, packages)
        return built


def _may_have_engine() -> bool:
    """The SDK takes as long to import as a grading takes, so look for its places first."""
    places = ["/var/run/docker.sock", "~/.docker/contexts"]
    return (
        sys.platform != "linux"
        or any(name.startswith("DOCKER_") for name in os.environ)
        or any(Path(place).expanduser().exists() for place in places)
    )
