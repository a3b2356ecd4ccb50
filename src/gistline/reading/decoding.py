"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gistline.reading.file import CHUNK, File, Unreadable, check_size

_CONTROLS = bytes([*range(8), *range(14, 27), *range(28, 32)])
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def encoding_of(chunks: Iterable[bytes]) -> str:
    """UTF-8 where the content reads as that, stray bytes aside. Else the first chunk that doesn't decides."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for number, chunk in enumerate(chunks):
        text = decoder.decode(chunk)
        faults = text.count("\ufffd") - chunk.count("\ufffd".encode())
        wide = len(text) - len(text.encode("ascii", "ignore"))
        controls = len(chunk) - len(chunk.translate(None, _CONTROLS))
        if faults * 3 > wide or (number == 0 and (controls > 2 + len(chunk) // 50 or b"\x1b$B" in chunk)):
            return _detected(chunk)
    return "utf-8-sig"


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
    encoding = encoding_of(file.chunks())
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
