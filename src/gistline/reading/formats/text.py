"""Plain text, as it is but for a terminal's colour codes."""

from collections.abc import Iterator

from gistline.document import Document
from gistline.reading.decoding import COLOUR_CODE, text_of
from gistline.reading.file import File
from gistline.reading.speech import with_speakers

_OPENING = 4000
"""A script names several speakers within this many characters."""


def read(file: File) -> Iterator[Document]:
    text = COLOUR_CODE.sub("", text_of(file))
    yield with_speakers(text) if text.count(": ", 0, _OPENING) > 2 else Document(text)
