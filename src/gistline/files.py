"""Files written whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gistline.errors import GistlineError

_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


class WriteError(GistlineError):
    """A result cannot be written where it was asked for."""


def write(path: str | Path, content: str | bytes, *, scratch: Path | None = None) -> None:
    """Replace a file in one step. The draft lies in `scratch`, which must be on the same disk, or else beside it."""
    data = content.encode() if isinstance(content, str) else content
    with writing(path):
        if str(path).startswith(_STREAMS) or (Path(path).exists() and not Path(path).is_file()):
            with Path(path).open("ab") as stream:  # A device, a pipe or an open file must stay what it is.
                stream.write(data)
            return
        target = Path(os.path.realpath(path))
        draft = (scratch or target.parent) / f".gistline-{os.urandom(8).hex()}.tmp"
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(place: str | Path) -> Iterator[None]:
    """Turn the system's refusal to write into a message."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WriteError(
            f"Cannot write to {place}: {error.strerror or error}; mend that, or write elsewhere."
        ) from None


def protect(output: str | Path, inputs: Iterable[str | Path]) -> None:
    """Before any work, refuse an output that cannot be made or that is an input under any name."""
    path = Path(output)
    with writing(output):
        if path.is_dir() or str(output).endswith(("/", os.sep)):
            raise WriteError(f"{output} is a folder; name a file to write.")
        if not path.parent.is_dir():
            raise WriteError(f"There is no folder {path.parent} to hold {path.name}; create it, or write elsewhere.")
        if not path.is_file():
            return
        if not os.access(path, os.W_OK):
            raise WriteError(f"{output} is read-only; change that, or write to another file.")
        existing = path.stat()
    for source in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(existing, os.fstat(0) if source == "-" else Path(source).stat()):
                raise WriteError(f"{output} is one of the inputs and would be lost; write to another file.")
