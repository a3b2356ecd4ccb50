"""Reading files on every core.

loky starts fresh interpreters that never import the caller's script, so it needs no `__main__` guard and is safe beside
threads.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from itertools import islice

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
        pending: deque[Future[Loaded]] = deque(islice(submitted, 16 * workers))
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(submitted, 1))
    finally:
        pool.shutdown(kill_workers=True)
