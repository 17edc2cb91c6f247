"""The system calls that a worker may make. Every other one fails."""

import errno
import fcntl
import os
import tempfile
import termios

import pyseccomp as seccomp

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
    umask sendfile brk mmap munmap mremap mprotect madvise futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall
    alarm setitimer getitimer pause nanosleep clock_nanosleep poll ppoll select pselect6
    clock_gettime clock_getres gettimeofday time times getrusage getrandom uname sysinfo
    getpid gettid getuid geteuid getgid getegid sched_yield sched_getaffinity exit exit_group
""".split()  # noqa: SIM905

# Landlock does not govern these. They report success and do nothing, so copying a file works.
_IGNORED = ["chmod", "fchmod", "fchmodat", "utimensat"]

_CLONE_THREAD = 0x00010000
_FILE_CONTROLS = [
    fcntl.F_DUPFD,
    fcntl.F_DUPFD_CLOEXEC,
    fcntl.F_GETFD,
    fcntl.F_SETFD,
    fcntl.F_GETFL,
    fcntl.F_SETFL,
]
_DEVICE_CONTROLS = [termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO]


def compile_filter() -> bytes:
    """The allow-list as a BPF program. Compiling takes longer than a fork, so it is done once."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _ALLOWED:
        rules.add_rule(seccomp.ALLOW, name)
    for name in _IGNORED:
        rules.add_rule(seccomp.ERRNO(0), name)
    # Before its third version, Landlock lets a file opened for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(seccomp.ALLOW, name, _masked(flags, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(seccomp.ALLOW, name, _masked(flags, os.O_ACCMODE, mode))
    for name, commands in (("fcntl", _FILE_CONTROLS), ("ioctl", _DEVICE_CONTROLS)):
        for command in commands:
            rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(1, seccomp.EQ, command))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0), _no_new_limit())
    rules.add_rule(seccomp.ALLOW, "clone", _masked(0, _CLONE_THREAD, _CLONE_THREAD))
    # The flags of clone3 cannot be inspected. On ENOSYS the C library falls back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def _masked(argument: int, mask: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)


def _no_new_limit() -> seccomp.Arg:
    return seccomp.Arg(2, seccomp.EQ, 0)
