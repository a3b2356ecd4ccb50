"""Reading files on every core."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from itertools import islice

from gistline.document import Document, Skipped
from gistline.reading import processes
from gistline.reading.paths import Found, is_address

_ADDRESSES_EACH = 4  # A download mostly waits, so this many are worth a worker, with or without a core for it,
_MOST_WAITING = 8  # up to this many workers.

Loaded = list[Document | Skipped]


def loaded(load: Callable[[Found], Loaded], files: Sequence[Found]) -> Generator[Loaded, None, None]:
    """What `load` gives for each file, in order. A file that crashes its parser costs only itself."""
    addresses = sum(is_address(found.path) for found in files)
    workers = min(max(processes.core_count(), min(addresses // _ADDRESSES_EACH, _MOST_WAITING)), len(files))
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
        except BrokenExecutor:
            if suspect:
                yield [Skipped(files[done].origin, "its parser crashed or ran out of memory; save the file again")]
                done += 1
            suspect = not suspect


def _pooled(load: Callable[[Found], Loaded], files: Sequence[Found], workers: int) -> Generator[Loaded, None, None]:
    with processes.pool(workers) as pool:
        submitted = (pool.submit(load, found) for found in files)
        pending = deque(islice(submitted, 16 * workers))
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(submitted, 1))
