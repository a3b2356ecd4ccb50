"""Cuts the input into shards of files, and a shard into blocks of documents.

The cuts depend on the input alone, so any number of workers, and a resumed run, write the same parts.
"""

import errno
import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil
from pathlib import Path
from typing import IO, NamedTuple

from gistline.batch.folder import BatchError
from gistline.document import Document
from gistline.reading import TABLES
from gistline.reading.file import CHUNK, SIZE_LIMIT, Column, Unreadable
from gistline.reading.loading import contents, opened
from gistline.reading.paths import Found, is_address
from gistline.support.files import digest

_SHARD_BYTES = 1 << 20  # Small files are put together up to this size, since each task has a fixed cost.
_SHARDS_WANTED = 32  # of small files, to share them out evenly
_FEWEST_FILES = 16  # in such a shard, for the same fixed cost
_MOST_FILES = 500  # in one shard, which is all that an interruption makes a worker read again
_LANE_BYTES = 1 << 17  # the least input that is worth a further worker
_TASKS_PER_WORKER = 4  # so that one slow task does not leave the other workers idle
_BLOCK_CHARS = 1 << 17  # in the first blocks, which are small to share out a short job evenly
_BLOCK_ROWS = 500  # the same, for short rows
_BLOCKS_PER_STEP = 16  # After each so many, blocks grow, so that a long job has few parts.
_MOST_GROWTH = 8  # times the first blocks' size, which bounds a worker's memory
_TRANSIENT = (errno.EIO, errno.ESTALE, errno.ETIMEDOUT, errno.ENOENT, errno.ENOMEM, errno.EMFILE)


class File(NamedTuple):
    """An input as the user named it, where a worker finds it, and what shows that it has changed."""

    origin: str
    found: Found
    size: int = 0
    stamp: str = ""
    """Its time of last change."""
    digest: str = ""

    @classmethod
    def of(cls, found: Found) -> "File":
        if is_address(found.path):
            return cls(found.origin, found)
        path = Path(found.path).absolute()
        file = cls(found.origin, found._replace(path=str(path)))
        if found.refusal or not os.access(path, os.R_OK) or path.is_dir():  # Reading it will say why.
            return file
        status = path.stat()
        return file._replace(size=status.st_size, stamp=str(status.st_mtime_ns))

    def with_digest(self) -> "File":
        return self._replace(digest=digest(self.found.path)) if self.size else self

    @classmethod
    def piped(cls, found: Found, source: IO[bytes], spool: IO[bytes], copy: Path) -> "File":
        """Standard input. It goes into `spool` now, and workers will find it at `copy`."""
        sha256 = hashlib.sha256()
        while chunk := source.read(CHUNK):
            if spool.tell() + len(chunk) > SIZE_LIMIT:
                raise BatchError(
                    f"Standard input is over the limit of {SIZE_LIMIT / 1e9:g} GB; save it as a file, and name that."
                )
            sha256.update(chunk)
            spool.write(chunk)
        return cls(found.origin, found._replace(path=str(copy)), spool.tell(), sha256.hexdigest(), sha256.hexdigest())


class Entry(NamedTuple):
    """A document, or the reason why one could not be read."""

    origin: str
    item: Document | str
    place: int = 0
    """Among all the entries of its shard."""


Shard = Sequence[File]


def shards(files: Sequence[File]) -> list[Shard]:
    """A large file alone, and small ones together."""
    most = min(max(len(files) // _SHARDS_WANTED, _FEWEST_FILES), _MOST_FILES)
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
    return max(1, min(workers, size // _LANE_BYTES, ceil(_TASKS_PER_WORKER * workers * size / max(total_bytes, 1))))


def entries(shard: Shard, column: Column) -> Iterator[Entry]:
    """A shard's documents and faults, in order. A fault that another worker might not meet stops the run instead."""
    places = count()
    for origin, found, size, *_ in shard:
        if File.of(found).size != size:
            raise BatchError(f"A worker cannot read {found.path} as it was at the start; give all workers that file.")
        try:
            with opened(found, column) as file:
                for item in contents(file, found, alone=True, whole=False):
                    yield Entry(origin, item if isinstance(item, Document) else item.reason, next(places))
        except Unreadable as error:
            cause = error.__context__
            if size and (isinstance(cause, MemoryError) or (isinstance(cause, OSError) and cause.errno in _TRANSIENT)):
                raise BatchError(f"Reading {origin} failed ({cause!r}); mend that and run again to resume.") from None
            yield Entry(origin, str(error), next(places))


def blocks(stream: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Runs of entries, each of which becomes one part file."""
    block: list[Entry] = []
    size = made = 0
    scale = 1
    for entry in stream:
        block.append(entry)
        size += len(entry.item.text) if isinstance(entry.item, Document) else 0
        if size >= _BLOCK_CHARS * scale or len(block) == _BLOCK_ROWS * scale:
            yield block
            block, size, made = [], 0, made + 1
            scale = min(1 + made // _BLOCKS_PER_STEP, _MOST_GROWTH)
    if block:
        yield block
