"""Confines a freshly forked worker, and proves that it is confined. docs/security.md explains."""

import ctypes
import os
import random
import resource
import signal
import site
import stat
import struct
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

import landlockpy
from landlockpy import AccessFS

from grader.sandbox.scratch import MAX_FILE_MIB

_OUR_PACKAGES = [
    Path(__file__).resolve().parents[2] / name for name in ("grader", "reference", "assignments")
]
_SYSTEM_FOLDERS = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/dev/urandom",
]
_SHARED_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"]
_SCRATCH_RIGHTS = (
    AccessFS.READ_FILE
    | AccessFS.READ_DIR
    | AccessFS.WRITE_FILE
    | AccessFS.TRUNCATE
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)
# The range that systemd keeps for short-lived users, so no person has one of these.
_SPARE_USERS = range(61_184, 65_520)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


class CannotConfine(Exception):
    """A guard cannot be put in place on this machine. The message is a clause that says why."""


class Confinement:
    """Prepared once in the fork server, and applied in each worker."""

    def __init__(self, scratch: Path, secrets: Sequence[Path]) -> None:
        try:
            from grader.sandbox.syscalls import compile_filter

            self._filter = compile_filter()
        except (RuntimeError, OSError) as error:
            raise CannotConfine(f"libseccomp is missing or too old ({error})") from None
        self._secrets = [*(package / "__init__.py" for package in _OUR_PACKAGES), *secrets]
        self._ruleset = _file_rules(scratch, [*_OUR_PACKAGES, *secrets])
        if self._ruleset:
            # The folder of an installed package can be listed, though its files cannot be read.
            self._secrets = [secret for secret in self._secrets if not secret.is_dir()]
        self._user: int | None = None
        needed = [scratch.parent, Path(sysconfig.get_path("purelib")), Path(os.__file__).parent]
        if os.geteuid() == 0 and all(map(_open_to_all, needed)):
            self._user = random.SystemRandom().choice(_SPARE_USERS)
            os.chown(scratch, self._user, self._user)
        elif self._ruleset is None:
            raise CannotConfine("the kernel has no Landlock, and no other user can be switched to")

    def rehearse(self) -> None:
        """Confines a child that does nothing else, to learn early whether it can be done."""
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                self.apply()
            except (CannotConfine, OSError) as error:
                os.write(writing, str(error).encode())
            os._exit(0)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            problem = pipe.read()
        if os.waitpid(child, 0)[1] or problem:
            raise CannotConfine(problem or "a confined process does not survive")

    def apply(self) -> None:
        if self._ruleset:
            self._ruleset.restrict()
            self._ruleset.close()
        if self._user:
            resource.setrlimit(resource.RLIMIT_NPROC, (256, 256))
            os.setgroups([])
            os.setgid(self._user)
            os.setuid(self._user)
        header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0))
        _checked(_libc.capset(header, bytes(24)))
        # A change of user clears this, so it comes after.
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        code = ctypes.create_string_buffer(self._filter)
        program = ctypes.create_string_buffer(
            struct.pack("HP", len(self._filter) // 8, ctypes.addressof(code))
        )
        try:
            _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program))
        except OSError as error:
            raise CannotConfine(f"the kernel refuses a seccomp filter ({error.strerror})") from None
        self._prove()

    def _prove(self) -> None:
        for secret in self._secrets:
            try:
                os.close(os.open(secret, os.O_RDONLY))
            except OSError:
                continue
            raise CannotConfine(f"a submission could read {secret}")
        if self._ruleset is None:
            for folder in _SHARED_FOLDERS:
                if os.access(folder, os.W_OK):
                    raise CannotConfine(f"the kernel has no Landlock, and {folder} is open to all")


def limit_resources(memory_mib: int) -> None:
    """The memory limit is on top of what is in use, so it is the same whatever was preloaded."""
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, limit in (
        (resource.RLIMIT_AS, in_use + (memory_mib << 20)),
        (resource.RLIMIT_FSIZE, MAX_FILE_MIB << 20),
        (resource.RLIMIT_NOFILE, 128),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (limit, limit))


def _file_rules(scratch: Path, secrets: Sequence[Path]) -> landlockpy.Ruleset | None:
    try:
        ruleset = landlockpy.Ruleset()
    except OSError:
        return None
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    in_use = {Path(folder).resolve() for folder in installed if folder in sys.path}
    libraries = [*_SYSTEM_FOLDERS, f"{sys.base_prefix}/lib", sysconfig.get_path("stdlib")]
    readable = in_use | {Path(folder).resolve() for folder in libraries}
    # Another Python's packages may hold a second copy of ours.
    copies = [
        packages / ours.name
        for folder in readable
        for packages in (folder, *folder.glob("python3*/*-packages"), folder / "site-packages")
        for ours in _OUR_PACKAGES
        if (packages / ours.name).is_dir()
    ]
    for root in filter(Path.exists, readable):
        if root.is_dir():
            ruleset.allow_path(root, AccessFS.READ_DIR)
        for path in _all_but(root, [*secrets, *copies]):
            ruleset.allow_path(path, AccessFS.READ_FILE)
    ruleset.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
    ruleset.allow_path(scratch, _SCRATCH_RIGHTS)
    return ruleset


def _all_but(root: Path, secrets: Sequence[Path]) -> Iterator[Path]:
    """Paths that cover `root` without the secrets, since Landlock cannot deny a subfolder."""
    inside = [secret for secret in secrets if f"{secret}/".startswith(f"{root}/")]
    if not inside:
        yield root
    elif root not in inside:
        for child in root.iterdir():
            if not child.is_symlink():
                yield from _all_but(child, inside)


def _open_to_all(folder: Path) -> bool:
    folder = folder.resolve()
    return all(path.stat().st_mode & stat.S_IXOTH for path in (folder, *folder.parents))


def _prctl(*arguments: int) -> None:
    _checked(_libc.prctl(*map(ctypes.c_ulong, (*arguments, 0, 0, 0)[:5])))


def _checked(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
