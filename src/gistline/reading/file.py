"""An opened file, as every format's reader receives it, and the limits that it is held to."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

from gistline.errors import ReadError

SIZE_LIMIT = 1_000_000_000
"""The most bytes that a file read into memory may hold, or unpack to."""
EXPANSION_LIMIT = 200
"""How many times its own size a compressed file may unpack to, once it is past `_SMALL` bytes."""
_SMALL = 50_000_000
CHUNK = 1 << 20


class Unreadable(ReadError):
    """Why a file cannot be read: a clause with the cause and the remedy, to follow the file's name."""


@dataclass(frozen=True, slots=True)
class File:
    """Content that can be read from its start any number of times."""

    stream: IO[bytes]
    suffix: str
    """Lower case and without its dot; empty where the name has none."""
    column: str | None = None
    """The text column that the user named."""

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        return self.stream.read(size)

    def chunks(self) -> Iterator[bytes]:
        self.stream.seek(0)
        return iter(partial(self.stream.read, CHUNK), b"")

    def size(self) -> int:
        return self.stream.seek(0, io.SEEK_END)

    def content(self) -> bytes:
        check_size(self.size())
        return self.head(-1)


def damaged(kind: str) -> Unreadable:
    return Unreadable(f"it is damaged, cut short or not really {kind}; get a whole copy, or save it again")


def locked() -> Unreadable:
    return Unreadable("it is locked with a password or encrypted; save an unlocked copy")


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise Unreadable(f"it is over the limit of {SIZE_LIMIT / 1e9:g} GB; split it, or use gistline batch on a table")


def check_expansion(unpacked: int, packed: int) -> None:
    if unpacked > max(_SMALL, packed * EXPANSION_LIMIT):
        raise Unreadable(
            f"it expands to over {EXPANSION_LIMIT} times its size, which is the limit; "
            "if you trust it, unpack it or save it as plain text"
        )


def checked_archive(file: File) -> bytes:
    """A file's content. If it is a ZIP container, as office files are, its parts are within the limits."""
    import zipfile

    content = file.content()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        check_expansion(unpacked, len(content))
        check_size(unpacked)
    elif content.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in content:
        raise locked()
    return content


def unpacked(file: File, *, whole: bool) -> IO[bytes]:
    """The content of a gzip file. It is measured first, a chunk at a time, so that a refusal costs no memory."""
    import gzip
    import zlib

    packed, size = file.size(), 0
    file.stream.seek(0)
    stream: IO[bytes] = gzip.GzipFile(fileobj=file.stream, mode="rb")  # type: ignore[assignment]
    try:
        for chunk in File(stream, "").chunks():
            size += len(chunk)
            check_expansion(size, packed)
            if whole:
                check_size(size)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged("a gzip file") from None
    return stream
