"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from gistline.reading.file import CHUNK, File, Unreadable

_CONTROLS = bytes([*range(8), *range(14, 27), *range(28, 32)])
_SUPERSETS = {"iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
"""What senders mean by these names, as browsers take them."""
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def encoding_of(chunks: Iterable[bytes], charset: str | None = None) -> str:
    """UTF-8 where the content reads as that, stray bytes aside. Else the charset named for it, if that fits.

    Failing both, the first chunk that is not UTF-8 decides.
    """
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for number, chunk in enumerate(chunks):
        text = decoder.decode(chunk)
        if _has_many_faults(chunk, text) or (number == 0 and _has_many_controls(chunk)):
            return _named(charset, chunk) or _detected(chunk)
    return "utf-8-sig"


def _has_many_faults(chunk: bytes, text: str) -> bool:
    """Whether over a third of the characters outside ASCII stand for bytes that are not UTF-8."""
    if "\ufffd" not in text:
        return False
    faults = text.count("\ufffd") - chunk.count("\ufffd".encode())
    return faults * 3 > len(text) - len(text.encode("ascii", "ignore"))


def _has_many_controls(chunk: bytes) -> bool:
    """UTF-16, ISO-2022-JP and binary files may be valid UTF-8, but have control characters that text has not."""
    controls = len(chunk) - len(chunk.translate(None, _CONTROLS))
    return controls > 2 + len(chunk) // 50 or (b"\x1b" in chunk and b"\x1b$B" in chunk)


def decoded(content: bytes, charset: str | None = None) -> str:
    """Text that is already in memory."""
    chunks = (content[start : start + CHUNK] for start in range(0, len(content), CHUNK))
    return content.decode(encoding_of(chunks, charset), "replace")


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


def cleaned(text: str) -> str:
    """Text without a terminal's colour codes or NULs, and with every line ending in a bare line feed."""
    text = (_COLOUR_CODE.sub("", text) if "\x1b" in text else text).replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def text_of(file: File) -> str:
    return cleaned(decoded(file.content(), file.charset).lstrip("\ufeff"))


def lines_of(file: File) -> Iterator[str]:
    """A file's lines in flat memory, less any code fence that it was copied with."""
    encoding = encoding_of(file.chunks(), file.charset)
    file.stream.seek(0)
    text = io.TextIOWrapper(file.stream, encoding, "replace")
    try:
        lines: Iterable[str] = text
        if (first := text.readline()).startswith("```"):
            lines = (line for line in text if not line.startswith("```"))
        elif first:
            lines = chain([first], text)
        # Files that were joined have a byte order mark where each began.
        yield from map(str.lstrip, lines, repeat("\ufeff"))
    finally:
        if not text.closed:
            text.detach()
