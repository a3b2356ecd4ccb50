"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gistline.reading.file import CHUNK, File, Unreadable, check_size

_CONTROLS = bytes([*range(8), *range(14, 27), *range(28, 32)])
_SUPERSETS = {"iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
"""What senders mean by these names, as browsers take them."""
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def encoding_of(chunks: Iterable[bytes], charset: str | None = None) -> str:
    """UTF-8 where the content reads as that, stray bytes aside. Else the charset named for it, if that fits.

    Failing both, the first chunk that is not UTF-8 decides.
    """
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for number, chunk in enumerate(chunks):
        text = decoder.decode(chunk)
        faults = text.count("\ufffd") - chunk.count("\ufffd".encode())
        wide = len(text) - len(text.encode("ascii", "ignore"))
        controls = len(chunk) - len(chunk.translate(None, _CONTROLS))
        if faults * 3 > wide or (number == 0 and (controls > 2 + len(chunk) // 50 or b"\x1b$B" in chunk)):
            return _named(charset, chunk) or _detected(chunk)
    return "utf-8-sig"


def decoded(content: bytes, charset: str | None = None) -> str:
    """A piece of text that is already in memory, such as a part of a mail."""
    return content.decode(encoding_of([content], charset), "replace")


def _named(charset: str | None, chunk: bytes) -> str | None:
    if not charset or chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    try:
        name = codecs.lookup(charset).name
        name = _SUPERSETS.get(name, name)
        b"a".decode(name, "ignore")  # Refuses codecs such as "zip", which are not for text.
        codecs.getincrementaldecoder(name)().decode(chunk)
    except (LookupError, ValueError):
        return None
    return name


def _detected(chunk: bytes) -> str:
    import chardet

    # A few lone accents fit many code pages about as well, and Windows-1252 is by far the likeliest.
    few = 0 < len(chunk) - len(chunk.decode("ascii", "ignore")) < 8
    among = ["cp1252"] if few and not re.search(rb"\x00|[\x80-\xff]{3}|charset|encoding=", chunk) else None
    found = chardet.detect(chunk, max_bytes=CHUNK, prefer_superset=True, compat_names=False, include_encodings=among)
    if found["encoding"] is None:
        raise Unreadable("it is a binary file, not text; save it as text, PDF or another supported format")
    return found["encoding"]


@contextmanager
def opened_text(file: File) -> Iterator[io.TextIOWrapper]:
    """A file as a stream of text, with every line ending in a bare line feed."""
    encoding = encoding_of(file.chunks(), file.charset)
    file.stream.seek(0)
    text = io.TextIOWrapper(file.stream, encoding, "replace")
    try:
        yield text
    finally:
        if not text.closed:
            text.detach()


def text_of(file: File) -> str:
    check_size(file.size())
    with opened_text(file) as text:
        return text.read().lstrip("\ufeff")


def lines_of(file: File) -> Iterator[str]:
    """A file's lines in flat memory, less any code fence that it was copied with."""
    with opened_text(file) as text:
        fenced = False
        for number, line in enumerate(text):
            fenced = fenced or (number == 0 and line.startswith("```"))
            if not (fenced and line.startswith("```")):
                yield line.lstrip("\ufeff")
