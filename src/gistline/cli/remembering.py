"""`--memory`: a briefing that runs on a schedule, and may be retried."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from glob import escape
from pathlib import Path
from typing import Any

from gistline.briefing import memory
from gistline.cli.streams import Output, say
from gistline.document import Document
from gistline.errors import OptionError
from gistline.grouping.known import fingerprint
from gistline.results import Briefing
from gistline.support import files

EARLIER = ".gistline-earlier"
"""The folder beside a report that keeps those which it replaced, since nobody may have read them."""
_MOST_EARLIER = 30  # a month of daily reports


def check(path: str, outputs: Sequence[str | None], chosen: Mapping[str, Any]) -> None:
    """Refuse a memory that cannot be used, before anything is read."""
    if "known" in chosen:
        raise OptionError("--memory and --known both say what has been seen; give one.")
    if any(output and os.path.realpath(output) == os.path.realpath(path) for output in outputs):
        raise OptionError("The memory would be written over by an output; give --memory its own file.")
    files.protect(path, overwrite=True)


class Run:
    """One run's use of a memory."""

    def __init__(self, path: str, target: Output, documents: Sequence[Document], flags: Mapping[str, Any]) -> None:
        self._path, self._target, self.remembered = path, target, memory.load(path)
        request = [target.path and os.path.realpath(target.path), target[1:], sorted(flags.items())]
        self._digest = hashlib.sha256(ascii([request, sorted(map(fingerprint, documents))]).encode()).hexdigest()

    def is_retry(self) -> bool:
        """Whether the last run made the report that is there, from the same items."""
        return self._digest == self.remembered.last_run and self._has_report()

    def finish(self, briefing: Briefing | None) -> None:
        """Show a briefing and remember it. With no news, an earlier report stays."""
        if self._has_report() and not (briefing and briefing.issues):
            say(f"Nothing here is new, so {self._target.path} is left as it is.")
        elif briefing:
            if self._has_report():
                _keep(Path(self._target.path or ""))
            self._target.show(briefing)
            # Only now, so that news which never reached its reader is told again.
            memory.save(self._path, self.remembered.after(briefing)._replace(last_run=self._digest))

    def _has_report(self) -> bool:
        return self._target.path is not None and files.is_untouched(self._target.path)


@contextmanager
def taking_turns(path: str) -> Iterator[None]:
    """Wait until no other run is using a memory, so that neither loses the other's update."""
    from filelock import FileLock

    target = Path(os.path.realpath(path))
    with ExitStack() as stack:
        with files.writing(path):
            stack.enter_context(FileLock(target.with_name(f".{target.name}.lock")))
        yield


def _keep(report: Path) -> None:
    """Copy a report to `EARLIER`, under the time at which it was written."""
    folder = report.parent / EARLIER
    with files.writing(folder):
        folder.mkdir(exist_ok=True)
        written = datetime.fromtimestamp(report.stat().st_mtime, UTC)
        copy = folder / f"{written:%Y-%m-%dT%H%M%S.%f}Z {report.name}"
        shutil.copy2(report, copy)
        for old in sorted(folder.glob(f"????-??-??T??????.??????Z {escape(report.name)}"))[:-_MOST_EARLIER]:
            old.unlink()
