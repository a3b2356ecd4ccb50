"""Plain text, as it is but for a terminal's colour codes."""

from collections.abc import Iterator

from gistline.document import Document
from gistline.reading.decoding import COLOUR_CODE, text_of
from gistline.reading.file import File


def read(file: File) -> Iterator[Document]:
    yield Document(COLOUR_CODE.sub("", text_of(file)))
