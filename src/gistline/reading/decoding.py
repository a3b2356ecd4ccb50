"""Bytes to text."""

import codecs
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gistline.reading.file import CHUNK, File, Unreadable, check_size

_CONTROLS = bytes([*range(8), *range(14, 27), *range(28, 32)])


def encoding_of(chunks: Iterable[bytes]) -> str:
    """UTF-8 where the content reads as that, a stray byte aside. Else chardet decides, from the first chunk that doesn't."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for number, chunk in enumerate(chunks):
        text = decoder.decode(chunk)
        faults = text.count("\ufffd") - chunk.count("\ufffd".encode())
        wide = len(text) - len(text.encode("ascii", "ignore"))
        controls = len(chunk) - len(chunk.translate(None, _CONTROLS))
        if faults * 3 > wide or (number == 0 and (controls > 2 + len(chunk) // 50 or b"\x1b$B" in chunk)):
            import chardet

            found = chardet.detect(chunk, max_bytes=CHUNK, prefer_superset=True, compat_names=False)["encoding"]
            if found is None:
                raise Unreadable("it is a binary file, not text; save it as text, PDF or another supported format")
            return found
    return "utf-8-sig"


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
