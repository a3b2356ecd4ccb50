"""Plain text, as it is."""

from collections.abc import Iterator

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File


def read(file: File) -> Iterator[Document]:
    yield Document(text_of(file))
