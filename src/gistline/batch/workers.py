"""Where tasks run: in processes on this machine, or on a Dask cluster."""

import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from gistline.batch.folder import BatchError
from gistline.reading import processes
from gistline.support import progress
from gistline.support.extras import missing_extra

_PATIENCE = 20  # Seconds to wait for a scheduler, and then for its first worker.
_THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_RESUME = "run the same command again to resume"


class Workers(NamedTuple):
    executor: Executor
    size: int

    def submit(self, task: Callable[[], None]) -> Future[None]:
        return self.executor.submit(_with_one_thread, task)


def _with_one_thread(task: Callable[[], None]) -> None:
    """Run a task with one thread for encoding and one for BLAS, since the other cores have workers of their own.

    More BLAS threads would also add up in another order, and change the scores' last digits.
    The limit stays, since it holds for the whole process, where another thread's task may still be running.
    """
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))  # For libraries that are yet to be loaded, such as SciPy's.
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    threadpool_limits(1, "blas")
    progress.silence()
    task()


@contextmanager
def local(count: int | None) -> Iterator[Workers]:
    """Processes on this machine, by default one for each core that this process may use."""
    count = count or processes.core_count()
    try:
        with processes.pool(count, may_fork=True) as executor:
            yield Workers(executor, count)
    except BrokenExecutor:
        raise BatchError(f"A worker was killed, perhaps for lack of memory; {_RESUME}, with fewer workers.") from None


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler. Dask gives a lost worker's tasks to another."""
    try:
        import distributed
    except ImportError:
        raise BatchError(f"A cluster {missing_extra('cluster')}") from None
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
