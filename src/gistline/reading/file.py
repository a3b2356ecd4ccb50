"""An opened file, as every format's reader receives it, and the limits that it is held to."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, NamedTuple

from gistline.errors import OptionError, ReadError

SIZE_LIMIT = 1_000_000_000
"""The most bytes that a file read into memory may hold, or unpack to."""
EXPANSION_LIMIT = 200
"""How many times its own size a compressed file may unpack to, once it is past `_SMALL` bytes."""
_SMALL = 50_000_000  # bytes, which do no harm however well they were packed
NODE_LIMIT = 12
"""The most XML elements and attributes for each packed byte, past `_FEW_NODES`. A table of equal cells has about 10."""
_FEW_NODES = 400_000  # These take a second or two, and about 100 MB.
CHUNK = 1 << 20  # bytes that are read at a time
_NEVER_DAMAGE = (AttributeError, NameError, NotImplementedError, OverflowError, RecursionError, TypeError)


class Unreadable(ReadError):
    """Why a file cannot be read: a clause with the cause and the remedy, to follow the file's name."""

    columns: tuple[str, ...] = ()
    """A table's columns, if it only wants one of them named as its text."""


Column = str | Sequence[str] | Mapping[str, str | Sequence[str] | None] | None
"""What `column=` takes: the name of the text column, a list of several, or a mapping with fields of `Roles`."""
_CHOICES = {"date_order": ("dmy", "mdy", "ymd"), "best_rating": ("high", "low")}


class Roles(NamedTuple):
    """The names of the columns that fill a document's fields, and how its date and rating are to be read.

    In what the user asks for, None leaves a column to be found, and "" uses none. Once they are found, None is none.
    """

    text: str | None = None
    date: str | None = None
    rating: str | None = None
    id: str | None = None
    title: str | None = None
    link: str | None = None
    date_order: str | None = None
    best_rating: str | None = None
    rating_label: str = ""
    """The rating column's name with any question under it, which may state the scale. It is only ever found."""
    more_texts: tuple[str, ...] = ()
    """The text columns after the first."""

    @property
    def texts(self) -> tuple[str, ...]:
        """Every text column."""
        return (self.text, *self.more_texts) if self.text else ()

    @classmethod
    def of(cls, column: Column) -> "Roles":
        """What `column=` asks for."""
        asked: dict[str, Any] = dict(column) if isinstance(column, Mapping) else {"text": column}
        text = asked.pop("text", None)
        texts = [text] if isinstance(text, str) else [] if text is None else text
        if not isinstance(texts, list | tuple) or not all(isinstance(name, str) for name in texts):
            raise OptionError(f"The text column cannot be {text!r}; give the column's name, or a list of names.")
        for key, value in asked.items():
            if key not in _KEYS:
                raise OptionError(f"column has no key {key!r}; use any of {', '.join(_KEYS)}.")
            if key in _CHOICES and value not in (None, *_CHOICES[key]):
                raise OptionError(f"{key} cannot be {value!r}; give {' or '.join(_CHOICES[key])}.")
            if not isinstance(value, str | None):
                raise OptionError(f"The {key} column cannot be {value!r}; give the column's name.")
        first, *more = [name for name in texts if name] or [None]
        return cls(first, more_texts=tuple(filter(None, more)), **asked)


_KEYS = tuple(name for name in Roles._fields if name not in ("rating_label", "more_texts"))


@dataclass(frozen=True, slots=True)
class File:
    """Content that can be read from its start any number of times."""

    stream: IO[bytes]
    suffix: str
    """Lower case and without its dot; empty where the name has none."""
    column: Column = None
    """The columns that the user named."""
    path: str = ""
    """Where it was found. It is never opened."""
    whole: bool = False
    """Whether the caller keeps all its documents in memory."""
    charset: str | None = None
    """The encoding that a server named for it."""
    address: str = ""
    """Where it was downloaded from in the end, without any login or query. Its relative links start there."""

    @property
    def wanted(self) -> Roles:
        return Roles.of(self.column)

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


def failure(error: BaseException, kind: str) -> Unreadable:
    """What to say of an error that a reader did not expect. It is damage only if a parser refused the bytes."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    raised_here = trace is not None and trace.tb_frame.f_globals.get("__name__", "").startswith("gistline.")
    is_slip = raised_here and type(error).__module__ == "builtins" and not isinstance(error, OSError | EOFError)
    if not (is_slip or isinstance(error, _NEVER_DAMAGE)):
        return damaged(kind)
    cause = f"{type(error).__name__}: {str(error)[:100]!r}"
    return Unreadable(f"Gistline's reader failed on it ({cause}); report this, and meanwhile save it in another format")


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


def elements_in(markup: bytes) -> int:
    return markup.count(b"<") - markup.count(b"</")


def check_nodes(nodes: int, packed: int) -> None:
    if nodes > max(_FEW_NODES, packed * NODE_LIMIT):
        raise Unreadable(
            f"it expands to over {NODE_LIMIT} XML elements for each of its bytes, which is the limit; "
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

    packed, size, nodes = file.size(), 0, 0
    file.stream.seek(0)
    stream: IO[bytes] = gzip.GzipFile(fileobj=file.stream, mode="rb")  # type: ignore[assignment]
    try:
        for chunk in File(stream, "").chunks():
            size += len(chunk)
            nodes += elements_in(chunk)
            check_expansion(size, packed)
            check_nodes(nodes, packed)
            if whole:
                check_size(size)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged("a gzip file") from None
    return stream
