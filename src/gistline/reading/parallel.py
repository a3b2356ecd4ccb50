"""Reading files on every core.

loky starts fresh interpreters that never import the caller's script, so it needs no `__main__` guard and is safe beside
threads.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from multiprocessing import resource_tracker

import loky

from gistline.document import Document, Skipped
from gistline.reading.paths import Found

Loaded = list[Document | Skipped]


def loaded(load: Callable[[Found], Loaded], files: Sequence[Found]) -> Generator[Loaded, None, None]:
    """What `load` gives for each file, in order. A file that crashes its parser costs only itself."""
    workers = min(loky.cpu_count(), len(files))
    if workers < 2 or multiprocessing.current_process().daemon:
        yield from map(load, files)
        return
    done, suspect = 0, False
    while done < len(files):
        try:
            for items in _pooled(load, files[done : done + 1] if suspect else files[done:], 1 if suspect else workers):
                done += 1
                yield items
            suspect = False
        except loky.BrokenProcessPool:
            if suspect:
                yield [Skipped(files[done].origin, "its parser crashed or ran out of memory; save the file again")]
                done += 1
            suspect = not suspect


def _pooled(load: Callable[[Found], Loaded], files: Sequence[Found], workers: int) -> Generator[Loaded, None, None]:
    # Ctrl-C reaches every process of the terminal's group. The workers leave it to this one, which ends them.
    pool = loky.ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        submitted = (pool.submit(load, found) for found in files)
        with _interrupts_held():
            pending = deque(islice(submitted, 16 * workers))
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(submitted, 1))
    finally:
        pool.shutdown(kill_workers=True)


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
