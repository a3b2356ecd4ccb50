"""Progress of long work, drawn on standard error when that is a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.live import Live

_PATIENCE = 0.7  # Seconds. Work that ends sooner shows nothing and never loads the drawing library.
_SILENT = threading.Event()


class Progress:
    """How far some work has come. Updating it costs next to nothing, since drawing happens on another thread."""

    def __init__(self, description: str, total: int | None = None) -> None:
        self.stage(description, total)
        self._live: Live | None = None

    @property
    def visible(self) -> bool:
        """Whether anyone is looking, for work whose progress is costly to measure."""
        return self._live is not None

    def stage(self, description: str, total: int | None = None) -> None:
        """Begin another part of the work."""
        self.description, self.done, self.total = description, 0, total

    def update(self, done: int, total: int | None = None) -> None:
        self.done, self.total = done, total or self.total

    def _start(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        def draw() -> Table:
            known = (self.total or 0) > 1
            count = f"{self.done:,} of {self.total:,}" if known else f"{self.done:,}" if self.done > 1 else ""
            row = Table.grid(padding=(0, 1))
            row.add_row(Text(self.description), ProgressBar(self.total if known else None, self.done, 30), count)
            return row

        self._live = Live(console=Console(stderr=True), get_renderable=draw, transient=True, redirect_stdout=False)
        self._live.start(refresh=True)


def silence() -> None:
    """Show nothing more in this process, as a worker must that shares its parent's terminal."""
    _SILENT.set()


@contextmanager
def showing(description: str, total: int | None = None, *, hidden: bool = False) -> Iterator[Progress]:
    """Show a bar while the block runs, and wipe it afterwards."""
    progress = Progress(description, total)
    if hidden or _SILENT.is_set() or not (sys.stderr and sys.stderr.isatty()):
        yield progress
        return
    timer = threading.Timer(_PATIENCE, progress._start)
    timer.start()
    try:
        yield progress
    finally:
        timer.cancel()
        timer.join()
        if progress._live:
            progress._live.stop()
