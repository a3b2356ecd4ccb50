"""The pool of worker processes, for reading many files and for batches.

loky starts fresh interpreters that never import the caller's script, so it needs no `__main__` guard and is safe beside
threads.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from multiprocessing import resource_tracker

import loky

_WATCH_SECONDS = 0.2  # so that a worker ends soon after its parent is killed


def core_count() -> int:
    """How many cores this process may use."""
    return int(loky.cpu_count())


@contextmanager
def pool(size: int, *, may_fork: bool = False) -> Iterator[Executor]:
    """Workers that end with the block, or with this process. If one dies, its tasks raise `BrokenExecutor`.

    A fork starts sooner, with everything loaded, but is safe only on Linux and before any thread has started.
    """
    forks = may_fork and sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork") if forks else None
    executor = loky.ProcessPoolExecutor(size, context=context, initializer=_follow, initargs=(os.getpid(),))
    try:
        with _interrupts_held():
            executor.submit(int)  # Starts them all now, before the caller starts a thread.
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _follow(parent_id: int) -> None:
    """Have a worker leave Ctrl-C to its parent, and not outlive a parent that is killed."""

    def watch() -> None:
        if sys.platform == "win32" and (parent := multiprocessing.parent_process()):
            parent.join()
        else:
            while os.getppid() == parent_id:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started meanwhile inherit the hold, and so stay quiet even while they load."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Left to start with the first worker, it would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
