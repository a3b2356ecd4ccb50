"""Where tasks run: in processes on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, NamedTuple

from loky import cpu_count

from gistline.batch.folder import BatchError

_PATIENCE = 20  # Seconds to wait for a scheduler, and then for its first worker.
_RESUME = "run the same command again to resume"


class Workers(NamedTuple):
    executor: Executor
    size: int


@contextmanager
def local(count: int | None) -> Iterator[Workers]:
    """Processes on this machine, by default one for each core that this process may use."""
    count = count or cpu_count()
    # A fork starts with everything loaded, but is safe only on Linux and before any thread has started.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    executor = ProcessPoolExecutor(count, multiprocessing.get_context(method), _follow_parent)
    try:
        executor.submit(int).result()  # Forks now, before the progress bar's thread exists.
        yield Workers(executor, count)
    except BrokenExecutor:
        raise BatchError(f"A worker was killed, perhaps for lack of memory; {_RESUME}, with fewer workers.") from None
    finally:
        executor.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Have a worker end silently on Ctrl-C, and not outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # A script's background job is to ignore it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler. Dask gives a lost worker's tasks to another."""
    try:
        import distributed
    except ImportError:
        raise BatchError("A cluster needs Dask; install Gistline with its extra: pip install '.[cluster]'.") from None
    dask: Any = distributed
    for logger in ("distributed", "distributed.client"):  # They log tracebacks of what is reported here in a line.
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise BatchError(f"No Dask scheduler answers at {address}; start one, or correct the address.") from None
    with client:
        _await_workers(client, address)
        try:
            yield Workers(client.get_executor(pure=False), max(sum(client.nthreads().values()), 1))
        except dask.KilledWorker:
            raise BatchError(f"One task killed several workers; give them more memory and {_RESUME}.") from None
        except (CancelledError, dask.comm.CommClosedError):
            raise BatchError(f"The scheduler at {address} was lost; start it and {_RESUME}.") from None


def _await_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except TimeoutError:
        raise BatchError(f"The scheduler has no workers; start some with: dask worker {address}") from None
    ours = version("gistline")
    for worker, theirs in client.run(version, "gistline", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # A worker that has just died is Dask's to drop.
            raise BatchError(f"The worker {worker} does not have Gistline {ours}; install it there.")
