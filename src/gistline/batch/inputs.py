"""Cuts the input into shards of files, and a shard into blocks of documents.

The cuts depend on the input alone, so any number of workers, and a resumed run, write the same parts.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from gistline.document import Document
from gistline.reading import TABLES
from gistline.reading.file import Unreadable
from gistline.reading.loading import contents, opened
from gistline.reading.paths import Found, is_address

_SHARD_BYTES = 1 << 20
_LANE_BYTES = 1 << 18
_BLOCK_CHARS = 1 << 20
_BLOCK_ROWS = 4000


class File(NamedTuple):
    """An input as the user named it, where a worker finds it, and what shows that it has changed."""

    origin: str
    found: Found
    size: int = 0
    stamp: str = ""

    @classmethod
    def of(cls, found: Found) -> "File":
        if is_address(found.path):
            return cls(found.origin, found)
        path = Path(found.path).absolute()
        file = cls(found.origin, found._replace(path=str(path)))
        with suppress(OSError):  # Reading it will say why.
            status = path.stat()
            return file._replace(size=status.st_size, stamp=str(status.st_mtime_ns))
        return file

    @classmethod
    def piped(cls, found: Found, data: bytes, copy: Path) -> "File":
        return cls(found.origin, found._replace(path=str(copy)), len(data), hashlib.sha256(data).hexdigest())


class Entry(NamedTuple):
    """A document, or the reason why one could not be read."""

    origin: str
    item: Document | str


Shard = Sequence[File]


def shards(files: Sequence[File]) -> list[Shard]:
    """A large file alone, and small ones together."""
    most = min(max(len(files) // 32, 16), 500)
    found: list[list[File]] = []
    size = 0
    for file in files:
        if not found or len(found[-1]) == most or size + file.size > _SHARD_BYTES:
            found.append([])
            size = 0
        found[-1].append(file)
        size += file.size
    return list(found)


def lanes(shard: Shard, total_bytes: int, workers: int) -> int:
    """How many workers share a shard. Each reads all of it and takes every nth block, so they are kept few."""
    size = sum(file.size for file in shard)
    if not any(suffix.lower() in TABLES for file in shard for suffix in Path(file.origin).suffixes):
        return 1
    return max(1, min(workers, size // _LANE_BYTES, ceil(4 * workers * size / max(total_bytes, 1))))


def entries(shard: Shard, column: str | None) -> Iterator[Entry]:
    """A shard's documents and faults, in order."""
    for origin, found, *_ in shard:
        try:
            with opened(found, column) as file:
                for item in contents(file, found, alone=True, whole=False):
                    yield Entry(origin, item if isinstance(item, Document) else item.reason)
        except Unreadable as error:
            yield Entry(origin, str(error))


def blocks(stream: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Runs of entries that are small enough to hold, and large enough to summarize in bulk."""
    block: list[Entry] = []
    size = 0
    for entry in stream:
        block.append(entry)
        size += len(entry.item.text) if isinstance(entry.item, Document) else 0
        if size >= _BLOCK_CHARS or len(block) == _BLOCK_ROWS:
            yield block
            block, size = [], 0
    if block:
        yield block
