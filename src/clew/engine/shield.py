"""Holds back Ctrl-C, forks and other threads while Numba loads or compiles.

Stopped halfway, Numba stays broken for the rest of the process. Forked halfway, it leaves
the child with locks that no thread will release.
"""

import contextlib
import logging  # noqa: F401
import os
import signal
import threading
from collections.abc import Iterator

_lock = threading.RLock()
# Numba needs the lock that `logging` takes before a fork. The last hook registered runs
# first, so `logging` is imported above: this one then waits while that lock is still free.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """Run a block alone, and deliver any Ctrl-C once it has finished."""
    with _lock:
        handler = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or not callable(handler):
            yield
            return
        held: list[int] = []
        signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, handler)
            if held:
                signal.raise_signal(signal.SIGINT)
