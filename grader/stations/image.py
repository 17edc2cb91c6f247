"""Connects to the Docker engine and builds the grading image."""

import contextlib
import hashlib
import io
import sys
import tarfile
from collections.abc import Iterator, Sequence

import docker
import docker.errors

from grader.deploy import installation_files
from grader.errors import GraderError
from grader.text import one_line


@contextlib.contextmanager
def engine_errors(doing: str) -> Iterator[None]:
    """The SDK raises its own errors, and those of `requests`, which are OSErrors."""
    try:
        yield
    except (docker.errors.DockerException, OSError) as error:
        reason = one_line(getattr(error, "explanation", None) or str(error))
        raise GraderError(f"Docker could not {doing}: {reason.rstrip('.')}.") from None


def connect() -> docker.APIClient:
    try:
        return docker.from_env().api
    except (docker.errors.DockerException, OSError):
        raise GraderError(
            "No Docker engine answers: start Docker, or point DOCKER_HOST at an engine."
        ) from None


def image_tag(packages: Sequence[str]) -> str:
    """The tag follows from all that goes in, so an old image can never grade with old code."""
    digest = hashlib.sha256()
    for name, data in installation_files(packages).items():
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return f"rl-grader:{digest.hexdigest()[:16]}"


def is_built(engine: docker.APIClient, tag: str) -> bool:
    with engine_errors("look for the image"):
        try:
            engine.inspect_image(tag)
        except docker.errors.ImageNotFound:
            return False
    return True


def build(
    engine: docker.APIClient,
    packages: Sequence[str],
    base: str | None = None,
    network: str | None = None,
) -> str:
    """Builds the image, with progress on standard error, and gives its tag."""
    tag = image_tag(packages)
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        for name, data in installation_files(packages).items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    context.seek(0)
    print(f"Building {tag}. The first build takes a minute or two.", file=sys.stderr)
    with engine_errors("build the image"):
        # An engine with no bridge reaches the package indexes through its host only.
        if network is None and not engine.networks(names=["bridge"]):
            network = "host"
        for event in engine.build(
            fileobj=context,
            custom_context=True,
            tag=tag,
            buildargs={"BASE": base} if base else {},
            network_mode=network,
            rm=True,
            forcerm=True,
            decode=True,
        ):
            if "error" in event:
                raise docker.errors.DockerException(event["error"].strip())
            print(event.get("stream", ""), end="", file=sys.stderr, flush=True)
    return tag
