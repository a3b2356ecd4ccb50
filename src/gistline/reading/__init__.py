"""Files, folders and addresses to documents. A format's libraries are imported when a file of it is met."""

import io
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from gistline.document import Document, Reading, Skipped, distinct_ids
from gistline.errors import ReadError
from gistline.reading.decoding import text_of
from gistline.reading.file import Column, File, Roles, Unreadable
from gistline.reading.formats import TABLES
from gistline.reading.frames import documents_in
from gistline.reading.loading import admitted, contents, is_slow, load, opened
from gistline.reading.paths import Found, StrPath, found_among, found_under, is_address, printable

__all__ = ["TABLES", "NothingRead", "SkippedWarning", "decode", "find", "read", "read_text", "read_uploads", "stream"]

_MANY_FILES = 24  # Other processes take about as long to start as this many slow files take to read,
_MANY_BYTES = 8_000_000  # or this many bytes of them.


class SkippedWarning(UserWarning):
    """A file, or a part of one, could not be read, and the rest was."""


class NothingRead(ReadError):
    """Every file was skipped."""

    skipped: tuple[Skipped, ...] = ()


def read(*paths: StrPath, column: Column = None, progress: Callable[[int, int], None] | None = None) -> Reading:
    """The documents in files, folders and http(s) addresses. "-" is standard input. A data frame is read as a table.

    A table gives one document a row, from `column` or else the column that plainly holds the text. What cannot be read
    is listed in the result's `skipped`, with a warning; if that is everything, it is an error. `progress` is called
    after each file with the number done and the total.
    """
    if len(paths) == 1 and (rows := documents_in(paths[0], column)) is not None:
        return rows
    reading = read_found(files_to_read(paths), column, progress)
    if reading.skipped:
        warnings.warn(f"Skipped {_told(reading.skipped)}", SkippedWarning, stacklevel=2)
    return reading


def read_uploads(
    uploads: Sequence[tuple[str, bytes]], column: Column = None, max_characters: int | None = None
) -> Reading:
    """The documents in uploaded files, each a relative path and a content, as `read` finds them on disk.

    No path is opened, the uploads' order does not matter, and what is in `skipped` raises no warning. It stops with an
    error after the file that takes their text and cells past `max_characters`.
    """
    return read_found(found_among(uploads), column, max_characters=max_characters)


def files_to_read(paths: Sequence[StrPath]) -> list[Found]:
    """The files under some paths, of which there must be one."""
    if not paths:
        raise ReadError("Give a path to read.")
    if files := found_under(paths):
        return files
    raise ReadError(
        f"There are no files in {', '.join(map(str, paths))}, hidden ones and Gistline's own output aside; "
        "give another folder, or name the files themselves."
    )


def read_found(
    files: Sequence[Found],
    column: Column = None,
    progress: Callable[[int, int], None] | None = None,
    max_characters: int | None = None,
) -> Reading:
    """The documents in files that are already found. What is in `skipped` raises no warning."""
    Roles.of(column)  # Refuses a bad one now, and not for each file.
    if not files:
        raise ReadError("There is nothing to read; give at least one file.")
    items: list[Document | Skipped] = []
    size = 0
    with closing(load_each(files, column, alone=len(files) == 1)) as loaded:
        for done, more in enumerate(loaded, 1):
            items += more
            if max_characters is not None and (size := size + _characters(more)) > max_characters:
                raise ReadError(
                    f"The files hold over {max_characters:,} characters of text; "
                    "send fewer, or name them on the command line."
                )
            if progress:
                progress(done, len(files))
    reading = gathered(items)
    if not reading:
        opening = "Cannot read" if len(reading.skipped) == 1 else "No file could be read."
        error = NothingRead(f"{opening} {_told(reading.skipped)}")
        error.skipped = reading.skipped
        raise error
    return reading


def stream(
    path: StrPath, column: Column = None, on_skip: Callable[[Skipped], None] | None = None
) -> Iterator[Document]:
    """One file's documents as they are read: CSV, JSON Lines and Parquet of any size in flat memory.

    A part that cannot be read, such as a malformed line, goes to `on_skip`, or else raises a warning.
    """
    Roles.of(column)
    for found in found_under([path]):
        with _blaming(found.origin), opened(found, column) as file:
            for item in contents(file, found, alone=found.named, whole=False):
                if isinstance(item, Document):
                    yield item
                elif on_skip:
                    on_skip(item)
                else:
                    warnings.warn(f"Skipped {_told([item])}", SkippedWarning, stacklevel=2)


def find(*paths: StrPath) -> list[str]:
    """The files under some paths, each once and in the order that `read` takes them."""
    return [found.path for found in found_under(paths)]


def read_text(path: StrPath) -> str:
    """The content of a text file in any common encoding, which may be compressed."""
    with _blaming(str(path)):
        if Path(path).is_dir():
            raise Unreadable("it is a folder; name a file")
        with opened(found := Found(str(path), "")) as file:
            return text_of(admitted(file, found, whole=True))


def decode(data: bytes) -> str:
    """Text in any common encoding."""
    with _blaming("the file"):
        return text_of(File(io.BytesIO(data), ""))


def _characters(items: Iterable[Document | Skipped]) -> int:
    return sum(sum(map(len, item.columns.values())) or len(item.text) for item in items if isinstance(item, Document))


def load_each(
    files: Sequence[Found], column: Column, *, alone: bool
) -> Generator[list[Document | Skipped], None, None]:
    """What each file holds, in order. Many slow files are read on all cores, and none again if the cache has it."""
    load_all = partial(_load_all, column=column, alone=alone)
    if any(map(is_slow, files)):
        from gistline.reading import kept

        return kept.loaded(load_all, files, repr((column, alone)))
    return load_all(files)


def _load_all(files: Sequence[Found], column: Column, alone: bool) -> Generator[list[Document | Skipped], None, None]:
    load_one = partial(load, column=column, alone=alone)
    slow = [found for found in files if is_slow(found)]
    size = sum(_MANY_BYTES / 4 if is_address(found.path) else Path(found.path).stat().st_size for found in slow)
    if len(slow) < 2 or (len(slow) < _MANY_FILES and size < _MANY_BYTES):
        yield from map(load_one, files)
        return
    from gistline.reading import parallel

    sent = set(slow)
    with closing(parallel.loaded(load_one, slow)) as results:
        for found in files:
            yield next(results) if found in sent else load_one(found)


def gathered(items: Sequence[Document | Skipped]) -> Reading:
    """What several files hold, as one reading with distinct ids."""
    documents = [item for item in items if isinstance(item, Document)]
    has_repeats = len({document.id for document in documents}) < len(documents)
    skipped = [item for item in items if isinstance(item, Skipped)] if len(documents) < len(items) else []
    return Reading(distinct_ids(documents) if has_repeats else documents, skipped)


def _told(skipped: Sequence[Skipped]) -> str:
    told = " ".join(f"{_shown(origin)}: {reason}." for origin, reason in skipped[:3])
    return told + (f" And {len(skipped) - 3} more." if len(skipped) > 3 else "")


def _shown(origin: str) -> str:
    origin = "standard input" if origin == "-" else printable(origin)
    return origin if origin.isprintable() else repr(origin)


@contextmanager
def _blaming(origin: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise ReadError(f"Cannot read {_told([Skipped(origin, str(error))])}") from error.__cause__
