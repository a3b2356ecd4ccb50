"""A mailbox in the mbox format: one document for each message."""

import re
from collections.abc import Iterator

from gistline.document import Document, Skipped
from gistline.reading import mime
from gistline.reading.file import File, Unreadable
from gistline.reading.formats import MAILBOX_SEPARATOR
from gistline.reading.formats.mail import document_of, left_out

_SEPARATOR = re.compile(rb"^(?:\xef\xbb\xbf)?(?:" + MAILBOX_SEPARATOR + rb"|From (?:- ?)?\r?\n)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


def read(file: File) -> Iterator[Document | Skipped]:
    attachments: list[str] = []
    for number, content in enumerate(_messages(mime.with_line_feeds(file.content())), 1):
        message = mime.parse(_ESCAPED_FROM.sub(rb"\1", content))
        if mime.is_cut_short(message):
            yield Skipped("", f"the end of message {number} is missing; get a whole copy")
        try:
            document, attached = document_of(message, str(number))
        except Unreadable as error:
            yield Skipped("", f"message {number} was left out, because {error}")
        else:
            attachments += attached
            yield document
    if attachments:
        yield left_out(attachments)


def _messages(content: bytes) -> Iterator[bytes]:
    start = 0
    for separator in _SEPARATOR.finditer(content):
        if message := content[start : separator.start()].strip():
            yield message
        start = separator.end()
    yield content[start:]
