"""Plain text, as it is."""

from collections.abc import Iterator

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File

_OPENING = 4000
"""A script names several speakers within this many characters."""


def read(file: File) -> Iterator[Document]:
    text = text_of(file)
    if text.count(": ", 0, _OPENING) > 2:
        from gistline.reading.speech import with_speakers

        yield with_speakers(text)
    else:
        yield Document(text)
