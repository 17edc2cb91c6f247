"""Lets a run that is told to stop clean up after itself."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def interruptible() -> AbstractContextManager[None]:
    """Inside, the first request to stop acts as Ctrl-C, and later ones do not disturb that."""
    heard = False

    def interrupt(*_: object) -> None:
        nonlocal heard
        if not heard:
            heard = True
            raise KeyboardInterrupt

    return _handled(interrupt)


def uninterrupted() -> AbstractContextManager[None]:
    """For the short last steps of a run, which must not be left half done."""
    return _handled(lambda *_: None)


@contextmanager
def _handled(handler: Callable[..., None]) -> Iterator[None]:
    # One that is ignored, as under nohup, stays so.
    heeded = [stop for stop in _STOPS if signal.getsignal(stop) is not signal.SIG_IGN]
    earlier = {stop: signal.signal(stop, handler) for stop in heeded}
    try:
        yield
    finally:
        for stop, previous in earlier.items():
            signal.signal(stop, previous)
