"""Cuts the input into shards of files, and a shard into blocks of documents.

The cuts depend on the input alone, so any number of workers, and a resumed run, write the same parts.
"""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from gistline import reading
from gistline.document import Document, Skipped
from gistline.errors import GistlineError

_SHARD_BYTES = 1 << 20
_LANE_BYTES = 1 << 18
_BLOCK_CHARS = 1 << 20
_BLOCK_ROWS = 4000


class File(NamedTuple):
    """An input as the user named it, where a worker finds it, and what shows that it has changed."""

    name: str
    path: str
    size: int = 0
    stamp: str = ""

    @classmethod
    def named(cls, name: str) -> "File":
        if "://" in name:
            return cls(name, name)
        path = Path(name).absolute()
        with suppress(OSError):  # Reading it will say why.
            status = path.stat()
            return cls(name, str(path), status.st_size, str(status.st_mtime_ns))
        return cls(name, str(path))

    @classmethod
    def piped(cls, data: bytes, copy: Path) -> "File":
        return cls("-", str(copy), len(data), hashlib.sha256(data).hexdigest())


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
    if not any(suffix.lower() in reading.TABLES for file in shard for suffix in Path(file.name).suffixes):
        return 1
    return max(1, min(workers, size // _LANE_BYTES, ceil(4 * workers * size / max(total_bytes, 1))))


def entries(shard: Shard, column: str | None) -> Iterator[Entry]:
    """A shard's documents and faults, in order."""
    for file in shard:
        bad: deque[Skipped] = deque()
        fault = None
        try:
            for document in _documents(file, column, bad):
                while bad:
                    yield Entry(file.name, bad.popleft().reason)
                yield Entry(file.name, document)
        except GistlineError as error:
            fault = str(error).replace(file.path, file.name)
        yield from (Entry(file.name, skip.reason) for skip in bad)
        if fault:
            yield Entry(file.name, fault)


def _documents(file: File, column: str | None, bad: deque[Skipped]) -> Iterable[Document]:
    if file.name == "-":
        return reading.read_bytes(Path(file.path).read_bytes(), "-", column)
    return reading.stream(file.path, column, on_skip=bad.append)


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
