"""From one path, address or upload to its documents."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from gistline.document import Document, Skipped
from gistline.reading.addresses import without_keys
from gistline.reading.file import CHUNK, Column, File, Unreadable, check_size, failure, unpacked
from gistline.reading.formats import BY_SUFFIX, TEXT, format_of, suffix_of
from gistline.reading.own_output import looks_like_result
from gistline.reading.paths import Found, is_address
from gistline.reading.teasers import with_stock_teaser

_CODE = frozenset("js mjs ts css svg py sh c h cpp java go rs sql ini cfg toml yaml yml lock map ipynb".split())
_FEED_ADDRESS = re.compile(r"(?:[./=](?:rss2?|atom|feeds?)|\.xml)/?(?:[?&#]|$)|/(?:rss|feeds?)/")
_SHORT_PAGE = 600  # characters, as in a notice


@contextmanager
def opened(found: Found, column: Column = None) -> Iterator[File]:
    suffix, column = suffix_of(found.name), found.column or column
    if found.refusal:
        raise Unreadable(found.refusal)
    if not found.named and suffix in _CODE:
        raise Unreadable("it is code or settings, not prose; name it by itself to read it as text")
    try:
        if found.data is not None:
            yield File(io.BytesIO(found.data), suffix, column)
        elif found.path != "-" and os.path.isfile(found.path):  # noqa: PTH113
            with open(found.path, "rb") as stream:  # noqa: PTH123
                yield File(stream, suffix, column)
        else:
            from tempfile import SpooledTemporaryFile

            with SpooledTemporaryFile(32 * CHUNK) as spool:
                if is_address(found.path):
                    from gistline.reading.download import downloaded

                    yield downloaded(found.path, spool, column)
                else:
                    _spool(found, spool)
                    yield File(spool, suffix, column)
    except OSError as error:
        raise Unreadable(f"{(error.strerror or str(error)).lower()}; check the path and its permissions") from None


def _spool(found: Found, spool: IO[bytes]) -> None:
    """Copy what can be read only once."""
    if found.path == "-":
        if sys.stdin is None:
            raise Unreadable("standard input is closed; pipe text in, or name a file")
        _copy(sys.stdin.buffer, spool)
    elif Path(found.path).is_dir():
        os.scandir(found.path).close()
    elif found.named or not Path(found.path).exists():
        with Path(found.path).open("rb") as pipe:
            _copy(pipe, spool)
    else:
        raise Unreadable("it is a pipe or a device, not a file; name it by itself to read from it")


def _copy(source: IO[bytes], target: IO[bytes]) -> None:
    while chunk := source.read(CHUNK):
        target.write(chunk)
        check_size(target.tell())


def contents(file: File, found: Found, *, alone: bool, whole: bool) -> Iterator[Document | Skipped]:
    """A file's documents with their ids and origin, and the parts passed over.

    `alone` says that no other file is read with it, and `whole` that the caller keeps all its documents in memory.
    """
    file = admitted(file, found, whole=whole)
    format, origin, blank, reason = TEXT, found.origin, True, ""
    try:
        format = format_of(file)
        for item in format.read(file):
            if isinstance(item, Skipped):
                reason = reason or item.reason
                yield item._replace(origin=origin)
            elif item.row is not None or item.text.strip():
                if format.module == "html" and file.address:
                    _check_is_no_stand_in(item, found)
                blank = False
                yield _placed(item, found, origin, alone)
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable("it needs more memory than there is; split it") from None
    except BaseException as error:
        # Each parser has its own errors for bad bytes, and those in Rust may panic, which is no Exception.
        if isinstance(error, ImportError | KeyboardInterrupt | SystemExit | GeneratorExit):
            raise
        raise failure(error, format.kind) from error
    if blank:
        raise Unreadable(
            f"it holds no text that was read: {reason}" if reason else "it holds no text; give a file with some text"
        )


def _check_is_no_stand_in(page: Document, found: Found) -> None:
    """A web page is no answer at a feed's address. An address that only looks like one may lead to an article."""
    if found.is_feed or (_FEED_ADDRESS.search(found.path) and len(page.text) < _SHORT_PAGE):
        raise Unreadable(
            "the server answered with a web page, not a feed, as it does to turn programs away or when a feed has "
            "moved; check the address, or save the feed from a browser and give the file"
        )


def admitted(file: File, found: Found, *, whole: bool) -> File:
    """The file as its reader gets it: unpacked, within the limits, and no result of an earlier run."""
    file = replace(file, path=found.path, whole=whole)
    if not found.named and looks_like_result(file):
        raise Unreadable("it looks like Gistline's own output; name it by itself to read it")
    if whole:
        check_size(file.size())
    for _ in range(2):  # A server may compress a file that is compressed already.
        if file.head(2) == b"\x1f\x8b":
            file = replace(file, stream=unpacked(file, whole=whole))
    return file


def _placed(document: Document, found: Found, origin: str, alone: bool) -> Document:
    # The reader has only just made the document, and a copy would double the cost of a table's row.
    if not (alone and document.row is not None):
        object.__setattr__(document, "id", f"{found.name}:{document.id}" if document.id else found.name)
    if not document.row and origin[:1] in "hH" and is_address(origin):
        # An entry's link may repeat its feed's key. A page is its own link, and needs its whole path.
        link = document.link or (origin if document.id != found.name else found.path)
        object.__setattr__(document, "link", without_keys(link))
    object.__setattr__(document, "origin", origin)
    return document


def load(found: Found, column: Column, alone: bool) -> list[Document | Skipped]:
    """Everything in a file. If it cannot be read, that is only the reason why."""
    try:
        with opened(found, column) as file:
            return _without_stock_teasers(list(contents(file, found, alone=alone, whole=True)))
    except Unreadable as error:
        return [Skipped(found.origin, " ".join(str(error).split()))]


def _without_stock_teasers(items: list[Document | Skipped]) -> list[Document | Skipped]:
    """A feed's entry with a stock teaser is read as one with none: its headline is its text."""
    if not items or getattr(items[-1], "row", None):
        return items
    entries = {place: item for place, item in enumerate(items) if isinstance(item, Document) and item.outlet}
    places = list(entries)
    for place in (places[each] for each in with_stock_teaser(list(entries.values()))):
        items[place] = replace(entries[place], text=entries[place].title or "", blocks=())
    return items


def columns_offered(found: Found) -> tuple[str, ...]:
    """The columns of a table that cannot be read until its text column is named. Empty for any other file."""
    try:
        with opened(found) as file:
            any(isinstance(item, Document) for item in contents(file, found, alone=True, whole=True))
    except Unreadable as error:
        return error.columns
    return ()


def is_slow(found: Found) -> bool:
    if found.data is not None:
        return False
    format = BY_SUFFIX.get(suffix_of(found.name))
    return is_address(found.path) or (format is not None and format.slow and os.path.isfile(found.path))  # noqa: PTH113
