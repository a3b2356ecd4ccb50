"""Files written whole or not at all, and never over anything but Gistline's own untouched output.

Text and CSV have no place for a mark that their readers would not see. So a result holds none, in any format, and a
hidden file in its folder gets a receipt for it instead.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gistline.errors import GistlineError

RECEIPTS = ".gistline-outputs"
"""The name of the file that holds a folder's receipts, one JSON object a line."""
ISSUES = "issues"
"""The format that receipts give for an issues file."""
_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


class WriteError(GistlineError):
    """A result cannot be written where it was asked for."""


class Receipt(NamedTuple):
    """A result as Gistline wrote it."""

    name: str
    format: str
    size: int
    sha256: str


def receipts_in(content: bytes) -> list[Receipt]:
    """The receipts in a `RECEIPTS` file. A damaged line vouches for nothing."""
    receipts = []
    for line in content.splitlines():
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            fields = json.loads(line)
            receipts.append(Receipt(*(kind(fields[name]) for name, kind in Receipt.__annotations__.items())))
    return receipts


def digest(path: str | Path) -> str:
    """The SHA-256 of a file's content."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_untouched(path: str | Path) -> bool:
    """Whether a file is a result that Gistline wrote under this name, and is still as it was written."""
    target = Path(os.path.realpath(path))
    try:
        size = target.stat().st_size
        digests = {r.sha256 for r in _receipts_beside(target) if (r.name, r.size) == (target.name, size)}
        return bool(digests) and digest(target) in digests
    except OSError:
        return False


def _receipts_beside(target: Path) -> list[Receipt]:
    try:
        return receipts_in((target.parent / RECEIPTS).read_bytes())
    except OSError:
        return []


def save(path: str | Path, content: str | bytes, format: str, *, overwrite: bool = False) -> None:
    """Write a result, and a receipt by which later runs know it."""
    data = content.encode() if isinstance(content, str) else content
    protect(path, format=format, overwrite=overwrite)  # The file may have been edited while the result was made.
    write(path, data)
    target = Path(os.path.realpath(path))
    receipt = Receipt(target.name, format, len(data), hashlib.sha256(data).hexdigest())
    if not _is_stream(path) and receipt not in _receipts_beside(target):
        # Appending lets several commands write to one folder at once. Without a receipt, a rerun is only refused.
        with suppress(OSError), open(target.parent / RECEIPTS, "ab", opener=_not_through_links) as receipts:
            receipts.write(f"{json.dumps(receipt._asdict())}\n".encode())


def _not_through_links(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0), 0o666)


def _is_stream(path: str | Path) -> bool:
    return str(path).startswith(_STREAMS) or (Path(path).exists() and not Path(path).is_file())


def write(path: str | Path, content: str | bytes, *, scratch: Path | None = None) -> None:
    """Replace a file in one step. The draft lies in `scratch`, which must be on the same disk, or else beside it.

    A draft that a killed run left beside the file is removed.
    """
    data = content.encode() if isinstance(content, str) else content
    with writing(path):
        if _is_stream(path):
            with Path(path).open("ab") as stream:  # A device, a pipe or an open file must stay what it is.
                stream.write(data)
            return
        target = Path(os.path.realpath(path))
        stem = f".gistline-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]}"
        for abandoned in () if scratch else target.parent.glob(f"{stem}-*.tmp"):
            abandoned.unlink(missing_ok=True)
        draft = (scratch or target.parent) / f"{stem}-{os.urandom(8).hex()}.tmp"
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


def protect(
    output: str | Path, inputs: Iterable[str | Path] = (), *, format: str = "", overwrite: bool = False
) -> None:
    """Refuse an output that cannot be made, is an input under any name, or would replace something of the user's.

    `overwrite` lifts the last of these, except for an issues file, whose edits a rerun of a script must not erase.
    """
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
    if not existing.st_size or _is_stream(output) or (overwrite and format != ISSUES) or is_untouched(output):
        return
    target = Path(os.path.realpath(output))
    was_ours = any(receipt.name == target.name for receipt in _receipts_beside(target))
    cause = "has been edited since Gistline wrote it" if was_ours else "exists and is not known as Gistline's output"
    remedy = "delete it first" if format == ISSUES else "give --overwrite to replace it"
    raise WriteError(f"{output} {cause}; write to another file, or {remedy}.")
