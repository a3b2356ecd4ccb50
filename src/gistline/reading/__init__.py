"""Files and folders to documents."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from gistline.document import Document, Reading
from gistline.errors import ReadError

StrPath = str | os.PathLike[str]


def read(*paths: StrPath, column: str | None = None, progress: Callable[[int, int], None] | None = None) -> Reading:
    """The documents in files and folders. "-" is standard input."""
    return Reading(document for path in find(*paths) for document in stream(path, column))


def find(*paths: StrPath) -> list[str]:
    """The files under some paths, in a stable order."""
    return [
        str(f) for p in map(Path, paths) for f in (sorted(p.rglob("[!.]*")) if p.is_dir() else [p]) if not f.is_dir()
    ]


def stream(path: StrPath, column: str | None = None) -> Iterator[Document]:
    """One file's documents."""
    yield Document(read_text(path), Path(path).name, origin=str(path))


def read_bytes(data: bytes, name: str, column: str | None = None) -> list[Document]:
    """The documents in a file's content."""
    return [Document(_decode(data), name, origin=name)]


def read_text(path: StrPath) -> str:
    """A text file's content."""
    try:
        return _decode(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}; check the path.") from None


def _decode(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
